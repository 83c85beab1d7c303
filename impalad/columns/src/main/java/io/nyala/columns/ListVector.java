package io.nyala.columns;

import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Slices of one vector. They may overlap or leave gaps, so that selecting rows copies no elements. The slice of a NULL
 * need not be empty.
 */
public record ListVector(FlatVector elements, int[] starts, int[] lengths, boolean @Nullable [] nulls, int size)
        implements NestedVector {
    @Override
    public Layout layout() {
        return Layout.LIST;
    }

    @Override
    public ListVector withNulls(boolean @Nullable [] otherNulls) {
        return new ListVector(elements, starts, lengths, otherNulls, size);
    }

    public ListVector withElements(FlatVector otherElements) {
        return new ListVector(otherElements, starts, lengths, nulls, size);
    }

    /** The number of a row's elements, which is 0 for a NULL. */
    public int length(int row) {
        return isNull(row) ? 0 : lengths[row];
    }

    @Override
    public long retainedBytes() {
        return elements.retainedBytes() + 4L * starts.length + 4L * lengths.length + (nulls == null ? 0 : nulls.length);
    }

    @Override
    public Value valueAt(int row) {
        return isNull(row)
                ? Value.NULL
                : new Value.OfList(IntStream.range(starts[row], starts[row] + lengths[row])
                        .mapToObj(elements::valueAt)
                        .toList());
    }
}
