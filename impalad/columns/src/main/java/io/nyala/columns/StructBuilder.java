package io.nyala.columns;

import io.nyala.columns.memory.MemoryAccount;
import java.util.List;

final class StructBuilder extends VectorBuilder {
    private final List<VectorBuilder> fields;

    StructBuilder(List<VectorBuilder> fields, MemoryAccount memory) {
        super(memory);
        this.fields = fields;
    }

    @Override
    public StructVector build() {
        return new StructVector(fields.stream().map(VectorBuilder::build).toList(), nulls(), size);
    }

    @Override
    public void clear() {
        super.clear();
        fields.forEach(VectorBuilder::clear);
    }

    @Override
    int bytesPerRow() {
        return 0;
    }

    @Override
    void resize(int rows) {
        fields.forEach(field -> field.reserveRows(rows - size));
    }

    @Override
    void put(Value value) {
        List<Value> values = ((Value.OfStruct) value).fields();
        for (int i = 0; i < fields.size(); i++) {
            fields.get(i).append(values.get(i));
        }
    }

    @Override
    void putNull() {
        fields.forEach(field -> field.append(Value.NULL));
    }

    @Override
    void putRange(FlatVector source, int from, int count) {
        List<FlatVector> values = ((StructVector) source).fields();
        for (int i = 0; i < fields.size(); i++) {
            fields.get(i).append(values.get(i), from, count);
        }
    }

    @Override
    void putRows(FlatVector source, int[] rows, int from, int count) {
        List<FlatVector> values = ((StructVector) source).fields();
        for (int i = 0; i < fields.size(); i++) {
            fields.get(i).appendRows(values.get(i), rows, from, count);
        }
    }
}
