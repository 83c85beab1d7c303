package io.nyala.storage.scan;

import io.nyala.storage.format.RowGroupData;
import io.nyala.storage.io.Buffers;
import org.jspecify.annotations.Nullable;

/** A morsel with its bytes in memory. It has no data if the scan needs none of the file's columns. */
record LoadedMorsel(Morsel morsel, @Nullable RowGroupData data, Buffers buffers) implements AutoCloseable {
    @Override
    public void close() {
        buffers.close();
    }
}
