/**
 * Sorting and top-N. Each thread sorts runs by radix, and one driver merges them.
 */
@NullMarked
package io.nyala.exec.sort;

import org.jspecify.annotations.NullMarked;
