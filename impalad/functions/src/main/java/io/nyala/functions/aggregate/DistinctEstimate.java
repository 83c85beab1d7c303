package io.nyala.functions.aggregate;

import io.nyala.columns.BytesVector;
import io.nyala.columns.FlatVector;
import io.nyala.columns.LongVector;
import io.nyala.columns.memory.MemoryAccount;
import io.nyala.metadata.type.SqlType;
import java.util.Arrays;

/** {@code ndv}: a HyperLogLog sketch of one-byte registers for each group, which holds what Impala's does. */
final class DistinctEstimate extends NullSkippingAccumulator {
    static final int DEFAULT_REGISTERS = 1024;
    private static final int REGISTERS_AT_SCALE_ZERO = 256;

    private final RowHasher hasher;
    private final boolean estimating;
    // The registers of one group. The first row or state tells, since the scale is an argument.
    private int width;
    private byte[] registers = new byte[0];
    private int[] starts = new int[0];
    private int[] lengths = new int[0];
    private long[] estimates = new long[0];

    /** Unless {@code estimating}, the result is the registers. */
    DistinctEstimate(SqlType type, boolean estimating, MemoryAccount memory) {
        super(memory);
        this.hasher = new RowHasher(type);
        this.estimating = estimating;
        this.width = estimating ? 0 : DEFAULT_REGISTERS;
    }

    @Override
    void grow(int groupCount) {
        registers = memory.grow(registers, (long) groupCount * width);
    }

    @Override
    void addValues(Groups groups, FlatVector[] arguments) {
        width = arguments.length == 1
                ? DEFAULT_REGISTERS
                : REGISTERS_AT_SCALE_ZERO << ((LongVector) arguments[1]).values()[0];
        grow(groups.groupCount());
        int indexBits = Integer.numberOfTrailingZeros(width);
        long stop = 1L << (Long.SIZE - indexBits);
        for (int i = 0; i < groups.rows(); i++) {
            long hash = hasher.load(arguments[0], i).murmur();
            int at = groups.ids()[i] * width + (int) (hash & (width - 1));
            registers[at] = (byte) Math.max(registers[at], Long.numberOfTrailingZeros(hash >>> indexBits | stop) + 1);
        }
    }

    @Override
    void mergeValues(Groups groups, FlatVector[] states) {
        BytesVector sketches = (BytesVector) states[0];
        width = sketches.lengths()[0];
        grow(groups.groupCount());
        for (int i = 0; i < groups.rows(); i++) {
            int target = groups.ids()[i] * width;
            int source = sketches.starts()[i];
            for (int j = 0; j < width; j++) {
                registers[target + j] = (byte) Math.max(registers[target + j], sketches.data()[source + j]);
            }
        }
    }

    @Override
    public FlatVector[] states(int groupCount) {
        return new FlatVector[] {sketches(groupCount).withNulls(emptyGroups(groupCount))};
    }

    private BytesVector sketches(int groupCount) {
        grow(groupCount);
        starts = memory.grow(starts, groupCount);
        lengths = memory.grow(lengths, groupCount);
        Arrays.setAll(starts, group -> group < groupCount ? group * width : 0);
        Arrays.fill(lengths, width);
        return new BytesVector(registers, starts, lengths, null, groupCount);
    }

    @Override
    public FlatVector results(int groupCount) {
        if (!estimating) {
            return sketches(groupCount);
        }
        grow(groupCount);
        estimates = memory.grow(estimates, groupCount);
        for (int group = 0; width > 0 && group < groupCount; group++) {
            estimates[group] = HyperLogLog.estimate(registers, group * width, width);
        }
        return new LongVector(estimates, null, groupCount);
    }
}
