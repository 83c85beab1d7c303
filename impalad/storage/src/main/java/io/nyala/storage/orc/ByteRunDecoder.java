package io.nyala.storage.orc;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Byte run-length encoding: one signed byte repeated 3 to 130 times, or up to 128 bytes as they are. */
final class ByteRunDecoder extends RunDecoder {
    private static final int MIN_REPEATS = 3;

    ByteRunDecoder(ChunkedStream input) {
        super(input);
    }

    @Override
    int decodeRuns(long[] out, int from, int count, int @Nullable [] rows, int size) {
        int at = from;
        while (at < count) {
            int header = input.readByte();
            if (header >= 0) {
                Arrays.fill(out, at, at + header + MIN_REPEATS, input.readByte());
                at += header + MIN_REPEATS;
            } else {
                int start = input.take(-header);
                byte[] bytes = input.buffer();
                for (int i = 0; i < -header; i++) {
                    out[at + i] = bytes[start + i];
                }
                at -= header;
            }
        }
        return at;
    }
}
