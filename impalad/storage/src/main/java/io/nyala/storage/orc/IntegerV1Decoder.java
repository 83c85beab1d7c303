package io.nyala.storage.orc;

import org.jspecify.annotations.Nullable;

/** The integer encoding of Hive 0.11: 3 to 130 values a small step apart, or up to 128 varints. */
final class IntegerV1Decoder extends RunDecoder {
    private static final int MIN_REPEATS = 3;

    private final boolean signed;

    IntegerV1Decoder(ChunkedStream input, boolean signed) {
        super(input);
        this.signed = signed;
    }

    @Override
    int decodeRuns(long[] out, int from, int count, int @Nullable [] rows, int size) {
        int at = from;
        while (at < count) {
            int header = input.readByte();
            if (header >= 0) {
                long step = input.readByte();
                long base = readValue();
                for (int i = 0; i < header + MIN_REPEATS; i++) {
                    out[at++] = base + i * step;
                }
            } else {
                for (int i = 0; i < -header; i++) {
                    out[at++] = readValue();
                }
            }
        }
        return at;
    }

    private long readValue() {
        long value = input.readVarint();
        return signed ? Bits.unzigzag(value) : value;
    }
}
