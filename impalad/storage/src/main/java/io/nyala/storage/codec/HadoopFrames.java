package io.nyala.storage.codec;

import io.airlift.compress.v3.Decompressor;
import io.nyala.storage.io.CorruptDataException;
import java.nio.ByteBuffer;

/**
 * Hadoop's framing of block codecs. A frame is its decompressed length and then chunks, each after its own compressed
 * length. Lengths take four bytes, big-endian.
 */
final class HadoopFrames {
    private HadoopFrames() {}

    /** Nothing marks a block as framed, so the only test is whether it reads as such. */
    static int decompressFramedOrBare(Block block, Decompressor decompressor) {
        try {
            return decompressFramed(block, decompressor);
        } catch (RuntimeException notFramed) {
            return block.decompressWith(decompressor);
        }
    }

    private static int decompressFramed(Block block, Decompressor decompressor) {
        ByteBuffer input = ByteBuffer.wrap(block.source(), block.offset(), block.length());
        int written = 0;
        while (input.hasRemaining()) {
            int frameLength = input.getInt();
            CorruptDataException.check(frameLength >= 0 && frameLength <= block.capacity() - written, "bad frame");
            int frameEnd = written + frameLength;
            while (written < frameEnd) {
                int length = input.getInt();
                CorruptDataException.check(length > 0 && length <= input.remaining(), "bad chunk");
                int targetOffset = block.targetOffset() + written;
                written += decompressor.decompress(
                        block.source(), input.position(), length, block.target(), targetOffset, frameEnd - written);
                input.position(input.position() + length);
            }
        }
        return written;
    }
}
