package io.nyala.storage.parquet;

import io.nyala.storage.io.Buffers;
import io.nyala.storage.io.Bytes;

/** One pooled array for the values that a column's decoders must put together, since no page holds them whole. */
final class GrowingBuffer {
    private final Buffers buffers;
    private byte[] array = Bytes.EMPTY.array();

    GrowingBuffer(Buffers buffers) {
        this.buffers = buffers;
    }

    /** The array, with room for {@code length} bytes, and with its first {@code kept} bytes as they were. */
    byte[] withRoom(int kept, long length) {
        array = buffers.extend(array, kept, length);
        return array;
    }
}
