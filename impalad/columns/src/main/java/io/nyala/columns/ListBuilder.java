package io.nyala.columns;

import io.nyala.columns.memory.MemoryAccount;
import java.util.Arrays;
import java.util.List;

/** Lays the rows' elements end to end, and gives a NULL none. */
final class ListBuilder extends VectorBuilder {
    private final VectorBuilder elements;
    private int[] starts = new int[0];
    private int[] lengths = new int[0];

    ListBuilder(VectorBuilder elements, MemoryAccount memory) {
        super(memory);
        this.elements = elements;
    }

    @Override
    public ListVector build() {
        return new ListVector(elements.build(), starts, lengths, nulls(), size);
    }

    @Override
    public void clear() {
        super.clear();
        elements.clear();
    }

    @Override
    int bytesPerRow() {
        return 2 * Integer.BYTES;
    }

    @Override
    void resize(int rows) {
        starts = Arrays.copyOf(starts, rows);
        lengths = Arrays.copyOf(lengths, rows);
    }

    @Override
    void put(Value value) {
        List<Value> items = ((Value.OfList) value).elements();
        starts[size] = elements.size();
        lengths[size] = items.size();
        items.forEach(elements::append);
    }

    @Override
    void putNull() {
        starts[size] = elements.size();
        lengths[size] = 0;
    }

    @Override
    void putRange(FlatVector source, int from, int count) {
        ListVector lists = (ListVector) source;
        for (int i = 0; i < count; i++) {
            starts[size + i] = lists.starts()[from + i];
            lengths[size + i] = lists.length(from + i);
        }
        copySlices(lists.elements(), count);
    }

    @Override
    void putRows(FlatVector source, int[] rows, int from, int count) {
        ListVector lists = (ListVector) source;
        for (int i = 0; i < count; i++) {
            starts[size + i] = lists.starts()[rows[from + i]];
            lengths[size + i] = lists.length(rows[from + i]);
        }
        copySlices(lists.elements(), count);
    }

    /** Copies the elements of the new rows, whose starts still point into {@code source}: adjacent slices as one. */
    private void copySlices(FlatVector source, int count) {
        int runStart = 0;
        int runLength = 0;
        for (int row = size; row < size + count; row++) {
            if (lengths[row] > 0 && starts[row] != runStart + runLength) {
                elements.append(source, runStart, runLength);
                runStart = starts[row];
                runLength = 0;
            }
            starts[row] = elements.size() + runLength;
            runLength += lengths[row];
        }
        elements.append(source, runStart, runLength);
    }
}
