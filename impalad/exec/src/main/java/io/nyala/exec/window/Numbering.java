package io.nyala.exec.window;

import io.nyala.columns.DoubleVector;
import io.nyala.columns.LongVector;
import io.nyala.exec.sort.Stretches;
import io.nyala.functions.AnalyticFunction;
import io.nyala.proto.PlanProto;
import java.util.function.IntToDoubleFunction;
import java.util.function.IntToLongFunction;

/** The functions of a row's position alone, from {@code row_number} to {@code ntile}. */
final class Numbering implements WindowFunction {
    private final AnalyticFunction function;
    private final PlanProto.WindowCall call;
    private long[] numbers = new long[0];
    private double[] shares = new double[0];

    Numbering(AnalyticFunction function, PlanProto.WindowCall call) {
        this.function = function;
        this.call = call;
    }

    @Override
    public Results over(Partitions partitions) {
        Stretches bounds = partitions.bounds();
        return switch (function) {
            case ROW_NUMBER -> integers(row -> row - bounds.start(row) + 1);
            case NTILE -> integers(row -> bucket(row - bounds.start(row), bounds.end(row) - bounds.start(row)));
            default -> amongPeers(bounds, partitions.peers(call.getOrderKeys()));
        };
    }

    private Results amongPeers(Stretches bounds, Stretches peers) {
        return switch (function) {
            case PERCENT_RANK ->
                fractions(row -> (double) (peers.start(row) - bounds.start(row))
                        / Math.max(1, bounds.end(row) - bounds.start(row) - 1));
            case CUME_DIST ->
                fractions(row -> (double) (peers.end(row) - bounds.start(row)) / (bounds.end(row) - bounds.start(row)));
            default -> integers(row -> peers.rank(function, row, bounds.start(row)));
        };
    }

    /** As in Impala, the larger buckets are spread among the others. The standard puts them first. */
    private long bucket(int position, int size) {
        return Math.min(call.getParameter(), size) * position / size + 1;
    }

    private Results integers(IntToLongFunction ofRow) {
        return (from, count) -> {
            numbers = numbers.length >= count ? numbers : new long[count];
            for (int i = 0; i < count; i++) {
                numbers[i] = ofRow.applyAsLong(from + i);
            }
            return new LongVector(numbers, null, count);
        };
    }

    private Results fractions(IntToDoubleFunction ofRow) {
        return (from, count) -> {
            shares = shares.length >= count ? shares : new double[count];
            for (int i = 0; i < count; i++) {
                shares[i] = ofRow.applyAsDouble(from + i);
            }
            return new DoubleVector(shares, null, count);
        };
    }
}
