package io.nyala.storage.codec;

import io.airlift.compress.v3.Decompressor;
import java.util.Objects;

/** Compressed bytes, and the room for what they hold. */
record Block(byte[] source, int offset, int length, byte[] target, int targetOffset, int capacity) {
    Block {
        // Native code is about to trust these.
        Objects.checkFromIndexSize(offset, length, source.length);
        Objects.checkFromIndexSize(targetOffset, capacity, target.length);
    }

    int decompressWith(Decompressor decompressor) {
        return decompressor.decompress(source, offset, length, target, targetOffset, capacity);
    }
}
