package io.nyala.functions.aggregate;

import io.nyala.columns.FlatVector;

/**
 * The running state of one aggregate call for all groups of one table. Vectors that it returns have a row for each
 * group, and share its arrays.
 */
public interface Accumulator {
    /** Adds the arguments' rows to their groups. */
    void add(Groups groups, FlatVector[] arguments);

    /** Adds partial results, as {@link #states} gave them. */
    void merge(Groups groups, FlatVector[] states);

    FlatVector[] states(int groupCount);

    FlatVector results(int groupCount);
}
