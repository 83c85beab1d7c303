package io.nyala.storage.orc;

import io.nyala.columns.Batch;
import io.nyala.columns.ConstantVector;
import io.nyala.columns.Gather;
import io.nyala.columns.Layout;
import io.nyala.columns.Value;
import io.nyala.columns.Vector;
import io.nyala.storage.format.ColumnReader;
import org.jspecify.annotations.Nullable;

/** Reads a column of a stripe: it deals with NULLs, selections and skips, and leaves the values to a decoder. */
final class OrcColumnReader implements ColumnReader {
    private final ValueDecoder values;
    private final @Nullable BitDecoder present;
    private final RowIndex index;
    private final ConstantVector onlyNulls;

    private final boolean[] nulls;
    private final boolean[] selectedNulls;
    private final int[] picks;

    /** The row at which the streams stand. */
    private long row;

    private long rowsToSkip;

    OrcColumnReader(ValueDecoder values, @Nullable BitDecoder present, RowIndex index, Layout layout) {
        this.values = values;
        this.present = present;
        this.index = index;
        onlyNulls = ConstantVector.of(layout, Value.NULL, 0);
        int room = present == null ? 0 : Batch.DEFAULT_SIZE;
        nulls = new boolean[room];
        selectedNulls = new boolean[room];
        picks = new int[room];
    }

    @Override
    public Vector read(int count) {
        return next(count, null, count);
    }

    @Override
    public Vector read(int count, int[] rows, int selected) {
        return next(count, selected == count ? null : rows, selected);
    }

    @Override
    public void skip(long count) {
        rowsToSkip += count;
    }

    private Vector next(int count, int @Nullable [] rows, int size) {
        if (rowsToSkip > 0) {
            moveTo(row + rowsToSkip);
            rowsToSkip = 0;
        }
        row += count;
        int valueCount = present == null ? count : present.nextInverted(nulls, count);
        if (valueCount == count) {
            return values.next(count, rows, size, null);
        }
        if (valueCount == 0) {
            return onlyNulls.withSize(size);
        }
        pickValues(count, valueCount);
        if (rows == null) {
            return values.next(valueCount, picks, size, nulls);
        }
        Gather.ints(picks, rows, 0, size, picks, 0);
        Gather.booleans(nulls, rows, 0, size, selectedNulls, 0);
        return values.next(valueCount, picks, size, selectedNulls);
    }

    /** Numbers each row's value. A NULL gets a neighbour's, which spares the decoders a branch. */
    private void pickValues(int count, int valueCount) {
        int next = 0;
        for (int i = 0; i < count; i++) {
            picks[i] = Math.min(next, valueCount - 1);
            next += nulls[i] ? 0 : 1;
        }
    }

    void seek(Positions positions) {
        if (present != null) {
            present.seek(positions);
        }
        values.seek(positions);
    }

    private void moveTo(long target) {
        int stride = index.stride();
        if (stride > 0 && target / stride > row / stride && !index.entries().isEmpty()) {
            Positions positions = new Positions(index.entries().get((int) (target / stride)));
            seek(positions);
            positions.checkAllTaken();
            row = target - target % stride;
        }
        values.skip(present == null ? target - row : present.skip(target - row));
        row = target;
    }
}
