/**
 * Grouping. Each thread aggregates into a table of its own; the tables are cut into partitions by hash, and the
 * partitions are merged in parallel.
 */
@NullMarked
package io.nyala.exec.aggregate;

import org.jspecify.annotations.NullMarked;
