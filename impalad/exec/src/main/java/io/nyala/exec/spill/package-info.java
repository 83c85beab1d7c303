/**
 * Rows that wait, in memory while there is room and on a disk otherwise. An operator keeps only a bounded amount in its
 * own hands and puts the rest on a {@link io.nyala.exec.spill.Shelf}, from which any query in need can push it to a disk.
 */
@NullMarked
package io.nyala.exec.spill;

import org.jspecify.annotations.NullMarked;
