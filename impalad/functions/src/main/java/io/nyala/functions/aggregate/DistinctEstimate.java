package io.nyala.functions.aggregate;

import io.nyala.columns.BytesVector;
import io.nyala.columns.FlatVector;
import io.nyala.columns.LongVector;
import io.nyala.columns.VectorHasher;
import io.nyala.columns.memory.MemoryAccount;
import java.util.Arrays;

/** {@code ndv}: a HyperLogLog sketch of 2,048 one-byte registers for each group, with a standard error of 2.3%. */
final class DistinctEstimate extends NullSkippingAccumulator {
    private static final int INDEX_BITS = 11;
    private static final int REGISTERS = 1 << INDEX_BITS;
    private static final double BIAS_CORRECTION = 0.7213 / (1 + 1.079 / REGISTERS);

    private final VectorHasher hasher = new VectorHasher();
    private byte[] registers = new byte[0];

    DistinctEstimate(MemoryAccount memory) {
        super(memory);
    }

    @Override
    void grow(int groupCount) {
        registers = memory.grow(registers, (long) groupCount * REGISTERS);
    }

    @Override
    void addValues(Groups groups, FlatVector[] arguments) {
        long[] hashes = hasher.hash(groups.rows(), arguments);
        for (int i = 0; i < groups.rows(); i++) {
            // Hashed again because 0, the commonest value, is the hash's fixed point.
            long hash = VectorHasher.hash(hashes[i] + 1);
            int at = groups.ids()[i] * REGISTERS + (int) (hash & (REGISTERS - 1));
            registers[at] = (byte) Math.max(registers[at], Long.numberOfLeadingZeros(hash) + 1);
        }
    }

    @Override
    void mergeValues(Groups groups, FlatVector[] states) {
        BytesVector sketches = (BytesVector) states[0];
        for (int i = 0; i < groups.rows(); i++) {
            int target = groups.ids()[i] * REGISTERS;
            int source = sketches.starts()[i];
            for (int j = 0; j < REGISTERS; j++) {
                registers[target + j] = (byte) Math.max(registers[target + j], sketches.data()[source + j]);
            }
        }
    }

    @Override
    public FlatVector[] states(int groupCount) {
        grow(groupCount);
        int[] starts = memory.grow(new int[0], groupCount);
        int[] lengths = memory.grow(new int[0], groupCount);
        Arrays.setAll(starts, group -> group * REGISTERS);
        Arrays.fill(lengths, REGISTERS);
        return new FlatVector[] {new BytesVector(registers, starts, lengths, null, groupCount)};
    }

    @Override
    public FlatVector results(int groupCount) {
        grow(groupCount);
        long[] estimates = memory.grow(new long[0], groupCount);
        Arrays.setAll(estimates, this::estimate);
        return new LongVector(estimates, null, groupCount);
    }

    private long estimate(int group) {
        double harmonicSum = 0;
        int unused = 0;
        for (int at = group * REGISTERS; at < (group + 1) * REGISTERS; at++) {
            harmonicSum += Math.scalb(1.0, -registers[at]);
            unused += registers[at] == 0 ? 1 : 0;
        }
        double estimate = BIAS_CORRECTION * REGISTERS * REGISTERS / harmonicSum;
        boolean sparse = estimate <= 2.5 * REGISTERS && unused > 0;
        return Math.round(sparse ? REGISTERS * Math.log((double) REGISTERS / unused) : estimate);
    }
}
