/**
 * Counts memory against limits, in a tree from the process down to operators. Whatever grows with the data is
 * reserved here before it is allocated.
 */
@NullMarked
package io.nyala.columns.memory;

import org.jspecify.annotations.NullMarked;
