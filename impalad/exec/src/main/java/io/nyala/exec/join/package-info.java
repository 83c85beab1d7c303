/**
 * Hash joins of every kind. The right side is collected and indexed once, and all threads then probe it. A join
 * without keys is one whose rows all share a key.
 */
@NullMarked
package io.nyala.exec.join;

import org.jspecify.annotations.NullMarked;
