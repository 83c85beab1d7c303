package io.nyala.functions.aggregate;

import io.nyala.columns.DoubleVector;
import io.nyala.columns.FlatVector;
import io.nyala.columns.LongVector;
import io.nyala.columns.WideVector;
import io.nyala.columns.memory.MemoryAccount;
import io.nyala.functions.call.Timestamp;
import io.nyala.metadata.type.SqlType;
import java.util.List;
import java.util.stream.Stream;

/** The moments of pairs (y, x), updated as {@link Spread} updates those of single values. */
final class Covariance extends NullSkippingAccumulator {
    /** The count, the means of y and x, and the sums of the products of deviations: yy, xx and xy. */
    static final List<SqlType> STATE =
            List.of(SqlType.BIGINT, SqlType.DOUBLE, SqlType.DOUBLE, SqlType.DOUBLE, SqlType.DOUBLE, SqlType.DOUBLE);

    enum Measure {
        SAMPLE,
        POPULATION,
        CORRELATION,
        SLOPE,
        INTERCEPT,
        DETERMINATION
    }

    private final Measure measure;
    private long[] counts = new long[0];
    private double[] meansY = new double[0];
    private double[] meansX = new double[0];
    private double[] squaresY = new double[0];
    private double[] squaresX = new double[0];
    private double[] products = new double[0];
    private double[] results = new double[0];
    private boolean[] undefined = new boolean[0];

    Covariance(MemoryAccount memory, Measure measure) {
        super(memory);
        this.measure = measure;
    }

    @Override
    void grow(int groupCount) {
        counts = memory.grow(counts, groupCount);
        meansY = memory.grow(meansY, groupCount);
        meansX = memory.grow(meansX, groupCount);
        squaresY = memory.grow(squaresY, groupCount);
        squaresX = memory.grow(squaresX, groupCount);
        products = memory.grow(products, groupCount);
    }

    @Override
    void addValues(Groups groups, FlatVector[] arguments) {
        for (int i = 0; i < groups.rows(); i++) {
            combine(groups.ids()[i], 1, number(arguments[0], i), number(arguments[1], i));
        }
    }

    /** A timestamp counts as its seconds since 1970. */
    private static double number(FlatVector vector, int row) {
        return vector instanceof WideVector times
                ? (double) times.highs()[row] + (double) times.lows()[row] / Timestamp.NANOS_PER_SECOND
                : ((DoubleVector) vector).values()[row];
    }

    @Override
    void mergeValues(Groups groups, FlatVector[] states) {
        for (int i = 0; i < groups.rows(); i++) {
            int group = groups.ids()[i];
            combine(group, ((LongVector) states[0]).values()[i], number(states[1], i), number(states[2], i));
            squaresY[group] += number(states[3], i);
            squaresX[group] += number(states[4], i);
            products[group] += number(states[5], i);
        }
    }

    /** Adds {@code count} equal pairs. */
    private void combine(int group, long count, double y, double x) {
        double before = (double) counts[group];
        counts[group] += count;
        double share = (double) count / (double) counts[group];
        double deltaY = y - meansY[group];
        double deltaX = x - meansX[group];
        meansY[group] += deltaY * share;
        meansX[group] += deltaX * share;
        squaresY[group] += before * share * deltaY * deltaY;
        squaresX[group] += before * share * deltaX * deltaX;
        products[group] += before * share * deltaY * deltaX;
    }

    @Override
    public FlatVector[] states(int groupCount) {
        boolean[] empty = emptyGroups(groupCount);
        return Stream.<FlatVector>concat(
                        Stream.of(new LongVector(counts, empty, groupCount)),
                        Stream.of(meansY, meansX, squaresY, squaresX, products)
                                .map(moments -> new DoubleVector(moments, null, groupCount)))
                .toArray(FlatVector[]::new);
    }

    @Override
    public FlatVector results(int groupCount) {
        grow(groupCount);
        results = memory.grow(results, groupCount);
        undefined = memory.grow(undefined, groupCount);
        for (int group = 0; group < groupCount; group++) {
            results[group] = result(group);
            undefined[group] = isUndefined(group);
        }
        return new DoubleVector(results, undefined, groupCount);
    }

    private boolean isUndefined(int group) {
        return switch (measure) {
            case SAMPLE -> counts[group] < 2;
            case POPULATION -> counts[group] == 0;
            case CORRELATION -> squaresX[group] == 0 || squaresY[group] == 0;
            case SLOPE, INTERCEPT, DETERMINATION -> squaresX[group] == 0;
        };
    }

    private double result(int group) {
        double slope = products[group] / squaresX[group];
        // As a product of two slopes it neither overflows nor underflows where the squares' product would.
        double determination = squaresY[group] == 0 ? 1 : Math.min(1, slope * (products[group] / squaresY[group]));
        return switch (measure) {
            case SAMPLE -> products[group] / (double) (counts[group] - 1);
            case POPULATION -> products[group] / (double) counts[group];
            case CORRELATION -> Math.copySign(Math.sqrt(determination), products[group]);
            case SLOPE -> slope;
            case INTERCEPT -> meansY[group] - slope * meansX[group];
            case DETERMINATION -> determination;
        };
    }
}
