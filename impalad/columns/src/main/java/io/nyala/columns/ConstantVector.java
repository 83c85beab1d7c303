package io.nyala.columns;

import io.nyala.metadata.type.SqlType;

/** The first row of {@code value}, repeated. */
public record ConstantVector(FlatVector value, int size) implements Vector {
    public static ConstantVector of(SqlType type, Value value, int size) {
        return of(VectorBuilder.of(type), value, size);
    }

    /** Of a scalar. */
    public static ConstantVector of(Layout layout, Value value, int size) {
        return of(VectorBuilder.of(layout), value, size);
    }

    private static ConstantVector of(VectorBuilder builder, Value value, int size) {
        builder.append(value);
        return new ConstantVector(builder.build(), size);
    }

    public ConstantVector withSize(int rows) {
        return new ConstantVector(value, rows);
    }

    @Override
    public Layout layout() {
        return value.layout();
    }

    @Override
    public boolean isNull(int row) {
        return value.isNull(0);
    }

    @Override
    public boolean mayHaveNulls() {
        return value.isNull(0);
    }

    @Override
    public long retainedBytes() {
        return value.retainedBytes();
    }

    @Override
    public Value valueAt(int row) {
        return value.valueAt(0);
    }
}
