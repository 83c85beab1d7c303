package io.nyala.functions.aggregate;

import io.nyala.columns.DoubleVector;
import io.nyala.columns.FlatVector;
import io.nyala.columns.LongVector;
import io.nyala.columns.Value;
import io.nyala.columns.memory.MemoryAccount;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;

/**
 * Hive's {@code percentile} and {@code percentile_approx}: a histogram with a bin for each distinct value. The
 * approximate one joins neighbours when it has too many. New values wait, unsorted, until the arrays are full.
 */
final class Percentiles implements Summary {
    private static final int DEFAULT_BINS = 10_000;
    private static final int MIN_ENTRIES_TO_COMPACT = 64;

    private final boolean exact;
    private final boolean several;
    private final MemoryAccount memory;
    private double[] fractions = new double[0];
    private int maxBins;
    private double[] values = new double[0];
    private long[] weights = new long[0];
    private int size;

    /** If {@code several}, the fractions and the result are arrays. */
    Percentiles(boolean exact, boolean several, MemoryAccount memory) {
        this.exact = exact;
        this.several = several;
        this.memory = memory;
    }

    @Override
    public void add(FlatVector[] arguments, int row) {
        if (size == 0) {
            Value given = arguments[1].valueAt(row);
            fractions = (given instanceof Value.OfList(List<Value> items) ? items : List.of(given))
                    .stream()
                            .mapToDouble(item -> ((Value.OfDouble) item).value())
                            .toArray();
            maxBins = arguments.length > 2 ? (int) ((LongVector) arguments[2]).values()[row] : DEFAULT_BINS;
        }
        keep(((DoubleVector) arguments[0]).values()[row] + 0.0, 1);
    }

    private void keep(double value, long weight) {
        if (size == values.length) {
            if (size >= MIN_ENTRIES_TO_COMPACT) {
                compact();
            }
            values = memory.grow(values, 2L * size + 1);
            weights = memory.grow(weights, values.length);
        }
        values[size] = value;
        weights[size++] = weight;
    }

    /** Leaves the bins sorted and distinct. */
    private void compact() {
        long scratchBytes = 2L * size * Long.BYTES;
        memory.reserve(scratchBytes);
        double[] sorted = Arrays.copyOf(values, size);
        Arrays.sort(sorted);
        int distinct = 0;
        for (double value : sorted) {
            if (distinct == 0 || Double.compare(value, sorted[distinct - 1]) != 0) {
                sorted[distinct++] = value;
            }
        }
        long[] totals = new long[distinct];
        for (int i = 0; i < size; i++) {
            totals[Arrays.binarySearch(sorted, 0, distinct, values[i])] += weights[i];
        }
        size = distinct;
        System.arraycopy(sorted, 0, values, 0, size);
        System.arraycopy(totals, 0, weights, 0, size);
        memory.release(scratchBytes);
        if (!exact && size > maxBins) {
            joinNeighbours();
        }
    }

    /** Afterwards any two neighbours together outweigh the limit, so that few enough bins are left. */
    private void joinNeighbours() {
        long limit = 2 * totalWeight() / maxBins;
        int last = 0;
        for (int i = 1; i < size; i++) {
            long weight = weights[last] + weights[i];
            if (weight <= limit && Double.isFinite(values[i] - values[last])) {
                values[last] = between(values[last], values[i], (double) weights[i] / (double) weight);
                weights[last] = weight;
            } else {
                values[++last] = values[i];
                weights[last] = weights[i];
            }
        }
        size = last + 1;
    }

    private long totalWeight() {
        return Arrays.stream(weights, 0, size).sum();
    }

    @Override
    public void merge(ByteBuffer state) {
        maxBins = state.getInt();
        fractions = new double[state.getInt()];
        Arrays.setAll(fractions, _ -> state.getDouble());
        while (state.hasRemaining()) {
            keep(state.getDouble(), state.getLong());
        }
    }

    @Override
    public ByteBuffer state() {
        compact();
        ByteBuffer state = ByteBuffer.allocate(memory.grownLength(0, (1L + fractions.length + 2L * size) * Long.BYTES));
        state.putInt(maxBins).putInt(fractions.length);
        Arrays.stream(fractions).forEach(state::putDouble);
        for (int i = 0; i < size; i++) {
            state.putDouble(values[i]).putLong(weights[i]);
        }
        return state;
    }

    @Override
    public Value result() {
        compact();
        double total = (double) totalWeight();
        List<Value> results = Arrays.stream(fractions)
                .map(fraction -> exact ? atPosition(fraction * (total - 1)) : atWeight(fraction * total))
                .<Value>mapToObj(Value.OfDouble::new)
                .toList();
        return several ? new Value.OfList(results) : results.getFirst();
    }

    /** Positions count the sorted values from 0. */
    private double atPosition(double position) {
        long before = (long) position;
        int bin = 0;
        long end = weights[0];
        while (end <= before) {
            end += weights[++bin];
        }
        return before + 1 < end || bin + 1 == size
                ? values[bin]
                : between(values[bin], values[bin + 1], position - (double) before);
    }

    /** A bin's weight counts as spread evenly from the bin before it up to its own value. */
    private double atWeight(double weight) {
        int bin = 0;
        double rest = weight;
        while (bin + 1 < size && rest > (double) weights[bin]) {
            rest -= (double) weights[bin++];
        }
        return bin == 0 ? values[0] : between(values[bin - 1], values[bin], rest / (double) weights[bin]);
    }

    private static double between(double low, double high, double share) {
        if (share == 0 || share >= 1) {
            return share == 0 ? low : high;
        }
        return Double.isFinite(high - low) ? low + (high - low) * share : low * (1 - share) + high * share;
    }
}
