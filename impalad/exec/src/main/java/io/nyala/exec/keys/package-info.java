/**
 * Tables that number the distinct keys of rows densely, a batch at a time. Joins and aggregation keep the rest of
 * their state in arrays indexed by those numbers.
 */
@NullMarked
package io.nyala.exec.keys;

import org.jspecify.annotations.NullMarked;
