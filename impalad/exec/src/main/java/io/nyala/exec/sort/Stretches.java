package io.nyala.exec.sort;

import io.nyala.functions.AnalyticFunction;

/** Sorted rows, cut into the stretches that agree on some columns: partitions, or the peers in them. */
public interface Stretches {
    /** The first row that ties with this one. */
    int start(int row);

    /** The row after the last that ties with this one. */
    int end(int row);

    /** How many stretches come before this row's. */
    int number(int row);

    /** The {@code row_number}, {@code rank} or {@code dense_rank} of a row, if these are the ties among peers. */
    default int rank(AnalyticFunction ranking, int row, int partitionStart) {
        return 1
                + switch (ranking) {
                    case RANK -> start(row) - partitionStart;
                    case DENSE_RANK -> number(row) - number(partitionStart);
                    default -> row - partitionStart;
                };
    }
}
