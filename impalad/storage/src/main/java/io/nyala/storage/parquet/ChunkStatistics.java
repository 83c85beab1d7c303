package io.nyala.storage.parquet;

import io.nyala.columns.BytesVector;
import io.nyala.columns.FlatVector;
import io.nyala.columns.Value;
import io.nyala.columns.memory.MemoryAccount;
import io.nyala.storage.format.ColumnStatistics;
import io.nyala.storage.io.Buffers;
import io.nyala.storage.io.Bytes;
import io.nyala.storage.io.CorruptDataException;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.Arrays;
import org.apache.parquet.format.Statistics;
import org.apache.parquet.format.Type;
import org.jspecify.annotations.Nullable;

/** Reads the statistics of a leaf's chunks, and leaves out what cannot be trusted. */
record ChunkStatistics(Leaf leaf, Writer writer, ZoneId zone) {
    ColumnStatistics read(@Nullable Statistics stored, long rowCount) {
        if (stored == null) {
            return ColumnStatistics.UNKNOWN;
        }
        Value min = bound(stored.getMin_value(), stored.getMin());
        Value max = bound(stored.getMax_value(), stored.getMax());
        boolean hasBounds = min != null && max != null && min.compareTo(max) <= 0;
        boolean storesNulls = leaf.isOptional() && !(stored.isSetNull_count() && stored.getNull_count() == 0);
        boolean mayLeaveRange = leaf.type() instanceof Timestamps || leaf.type() instanceof ValueType.Date;
        return new ColumnStatistics(
                hasBounds ? min : null,
                hasBounds ? max : null,
                storesNulls || (mayLeaveRange && !hasBounds),
                hasBounds || stored.getNull_count() != rowCount);
    }

    /** The legacy bounds were found by comparing everything as signed, even bytes. */
    private @Nullable Value bound(byte @Nullable [] current, byte @Nullable [] legacy) {
        // INT96 has no defined order, and a shift into a zone does not keep the order when clocks go back.
        if (leaf.physicalType() == Type.INT96
                || !zone.equals(ZoneOffset.UTC)
                || (leaf.type() instanceof BinaryDecimal && writer.misordersBinaryDecimals())) {
            return null;
        }
        if (current != null && leaf.hasKnownOrder()) {
            return decode(current);
        }
        boolean isUnsigned = leaf.type() instanceof ValueType.Unsigned || leaf.type() instanceof ValueType.UnsignedLong;
        return legacy == null || leaf.isStoredAsBytes() || isUnsigned ? null : decode(legacy);
    }

    private @Nullable Value decode(byte[] bound) {
        if (leaf.width() != 0 && bound.length != leaf.width()) {
            return null;
        }
        byte[] padded = Arrays.copyOf(bound, bound.length + Buffers.PADDING);
        Scratch scratch = new Scratch(1, MemoryAccount.UNCOUNTED);
        try {
            FlatVector stored = leaf.physicalType() == Type.BYTE_ARRAY
                    ? new BytesVector(padded, new int[] {0}, new int[] {bound.length}, null, 1)
                    : ValueDecoder.plain(leaf, new Bytes(padded, 0, bound.length), scratch)
                            .read(1);
            Value value = leaf.type().interpret(stored, scratch, zone).valueAt(0);
            return value.isNull() ? null : value;
        } catch (CorruptDataException _) {
            return null;
        }
    }
}
