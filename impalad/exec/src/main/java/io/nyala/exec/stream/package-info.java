/**
 * Operators that keep no rows: filter, projection, limit, expansion and literal rows.
 */
@NullMarked
package io.nyala.exec.stream;

import org.jspecify.annotations.NullMarked;
