package io.nyala.columns;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A vector of {@code size} rows for each field, of which there may be none. Where the struct is NULL, its fields hold
 * arbitrary values.
 */
public record StructVector(List<FlatVector> fields, boolean @Nullable [] nulls, int size) implements NestedVector {
    @Override
    public Layout layout() {
        return Layout.STRUCT;
    }

    @Override
    public StructVector withNulls(boolean @Nullable [] otherNulls) {
        return new StructVector(fields, otherNulls, size);
    }

    /** A field that is NULL wherever the struct is. */
    public FlatVector field(int index) {
        FlatVector field = fields.get(index);
        boolean[] own = field.nulls();
        if (nulls == null || own == null) {
            return nulls == null ? field : field.withNulls(nulls);
        }
        boolean[] either = new boolean[size];
        for (int row = 0; row < size; row++) {
            either[row] = nulls[row] || own[row];
        }
        return field.withNulls(either);
    }

    @Override
    public long retainedBytes() {
        return fields.stream().mapToLong(Vector::retainedBytes).sum() + (nulls == null ? 0 : nulls.length);
    }

    @Override
    public Value valueAt(int row) {
        return isNull(row)
                ? Value.NULL
                : new Value.OfStruct(
                        fields.stream().map(field -> field.valueAt(row)).toList());
    }
}
