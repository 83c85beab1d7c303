package io.nyala.functions.aggregate;

import io.nyala.columns.DoubleVector;
import io.nyala.columns.FlatVector;
import io.nyala.columns.LongVector;
import io.nyala.columns.memory.MemoryAccount;

/** Variance and standard deviation, by Welford's updates, which stay accurate when the mean is far from zero. */
final class Spread extends NullSkippingAccumulator {
    enum Measure {
        SAMPLE_VARIANCE(1, false),
        POPULATION_VARIANCE(0, false),
        SAMPLE_DEVIATION(1, true),
        POPULATION_DEVIATION(0, true);

        private final int lostDegrees;
        private final boolean root;

        Measure(int lostDegrees, boolean root) {
            this.lostDegrees = lostDegrees;
            this.root = root;
        }
    }

    private final Measure measure;
    private long[] counts = new long[0];
    private double[] means = new double[0];
    private double[] squares = new double[0];

    Spread(MemoryAccount memory, Measure measure) {
        super(memory);
        this.measure = measure;
    }

    @Override
    void grow(int groupCount) {
        counts = memory.grow(counts, groupCount);
        means = memory.grow(means, groupCount);
        squares = memory.grow(squares, groupCount);
    }

    @Override
    void addValues(Groups groups, FlatVector[] arguments) {
        double[] values = ((DoubleVector) arguments[0]).values();
        for (int i = 0; i < groups.rows(); i++) {
            combine(groups.ids()[i], 1, values[i], 0);
        }
    }

    @Override
    void mergeValues(Groups groups, FlatVector[] states) {
        long[] otherCounts = ((LongVector) states[0]).values();
        double[] otherMeans = ((DoubleVector) states[1]).values();
        double[] otherSquares = ((DoubleVector) states[2]).values();
        for (int i = 0; i < groups.rows(); i++) {
            combine(groups.ids()[i], otherCounts[i], otherMeans[i], otherSquares[i]);
        }
    }

    private void combine(int group, long count, double mean, double square) {
        double before = (double) counts[group];
        counts[group] += count;
        double delta = mean - means[group];
        double shift = delta * ((double) count / (double) counts[group]);
        means[group] += shift;
        squares[group] += square + before * delta * shift;
    }

    @Override
    public FlatVector[] states(int groupCount) {
        boolean[] empty = emptyGroups(groupCount);
        return new FlatVector[] {
            new LongVector(counts, empty, groupCount),
            new DoubleVector(means, null, groupCount),
            new DoubleVector(squares, null, groupCount)
        };
    }

    @Override
    public FlatVector results(int groupCount) {
        grow(groupCount);
        double[] results = memory.grow(new double[0], groupCount);
        boolean[] nulls = memory.grow(new boolean[0], groupCount);
        for (int i = 0; i < groupCount; i++) {
            double variance = squares[i] / (double) (counts[i] - measure.lostDegrees);
            results[i] = measure.root ? Math.sqrt(variance) : variance;
            nulls[i] = counts[i] <= measure.lostDegrees;
        }
        return new DoubleVector(results, nulls, groupCount);
    }
}
