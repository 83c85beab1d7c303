/**
 * Aggregate functions. Each keeps the state of all groups in arrays and updates them a batch at a time; its state
 * is also a few ordinary columns, which is how partial results travel between threads and hosts.
 */
@NullMarked
package io.nyala.functions.aggregate;

import org.jspecify.annotations.NullMarked;
