package io.nyala.hbase.executor;

import static java.util.Objects.requireNonNull;

import io.nyala.columns.BytesVector;
import io.nyala.columns.memory.MemoryAccount;
import io.nyala.storage.io.Buffers;
import java.util.Arrays;
import org.apache.hadoop.hbase.Cell;
import org.apache.hadoop.hbase.util.Bytes;
import org.jspecify.annotations.Nullable;

/** The bytes of one column's values before they are decoded, and the cell that each has come from. */
final class RawValues {
    private byte[] data = new byte[Buffers.PADDING];
    private int[] starts;
    private int[] lengths;
    private boolean[] nulls;
    private @Nullable Cell[] origins;
    private int size;
    private int used;

    RawValues(int expected) {
        starts = new int[expected];
        lengths = new int[expected];
        nulls = new boolean[expected];
        origins = new Cell[expected];
    }

    int size() {
        return size;
    }

    void add(Cell origin, byte[] array, int offset, int length) {
        makeRoom();
        data = MemoryAccount.UNCOUNTED.grow(data, (long) used + length + Buffers.PADDING);
        System.arraycopy(array, offset, data, used, length);
        origins[size] = origin;
        starts[size] = used;
        lengths[size++] = length;
        used += length;
    }

    void addValueOf(@Nullable Cell cell) {
        if (cell != null) {
            add(cell, cell.getValueArray(), cell.getValueOffset(), cell.getValueLength());
        } else {
            makeRoom();
            nulls[size++] = true;
        }
    }

    private void makeRoom() {
        if (size == starts.length) {
            int capacity = 2 * size + 1;
            starts = Arrays.copyOf(starts, capacity);
            lengths = Arrays.copyOf(lengths, capacity);
            nulls = Arrays.copyOf(nulls, capacity);
            origins = Arrays.copyOf(origins, capacity);
        }
    }

    /** Its array is padded, as parsers need. */
    BytesVector bytes() {
        return new BytesVector(data, starts, lengths, nulls, size);
    }

    /** The key of a value's row, as HBase's shell shows it. */
    String rowKey(int index) {
        Cell cell = requireNonNull(origins[index]);
        return Bytes.toStringBinary(cell.getRowArray(), cell.getRowOffset(), cell.getRowLength());
    }
}
