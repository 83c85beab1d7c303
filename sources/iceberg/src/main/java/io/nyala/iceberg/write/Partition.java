package io.nyala.iceberg.write;

import java.util.List;
import org.apache.iceberg.StructLike;
import org.jspecify.annotations.Nullable;

/** The values of a spec's fields, as Iceberg's library holds them. */
record Partition(List<@Nullable Object> values) implements StructLike {
    static final Partition NONE = new Partition(List.of());

    @Override
    public int size() {
        return values.size();
    }

    @Override
    public <T> @Nullable T get(int position, Class<T> type) {
        return type.cast(values.get(position));
    }

    @Override
    public <T> void set(int position, T value) {
        throw new UnsupportedOperationException("a partition does not change");
    }
}
