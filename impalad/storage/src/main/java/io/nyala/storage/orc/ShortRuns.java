package io.nyala.storage.orc;

/**
 * Decodes the short repeats and short direct runs of the second integer encoding, which keys and flags alternate
 * between at random. Guessing wrong which comes next costs more than decoding it, so both take one path without
 * branches: a repeat is unpacked like a direct run in which every lane reads the same bytes.
 */
final class ShortRuns {
    private static final int MAX_LENGTH = 2 * GroupUnpacker.GROUP;
    private static final int MAX_BYTES = 2 + MAX_LENGTH * Long.BYTES;

    /** A run's first byte is below this for a repeat, and from there to twice this for a direct run. */
    private static final int FIRST_DIRECT = 64;

    /** By a run's first two bytes: its values times 256 plus its bytes, or 0 if it is not short. */
    private static final short[] SIZES = new short[1 << Short.SIZE];

    // The rest are by a run's first byte.
    private static final int[] WIDTHS = new int[2 * FIRST_DIRECT];
    private static final GroupUnpacker.Shuffles SHUFFLES;

    static {
        int[] strides = new int[WIDTHS.length];
        for (int first = 0; first < FIRST_DIRECT; first++) {
            int bytes = (first >>> 3) + 1;
            int length = (first & 7) + IntegerV2Decoder.MIN_REPEATS;
            WIDTHS[first] = bytes * Byte.SIZE;
            for (int second = 0; second < 256; second++) {
                SIZES[first << 8 | second] = (short) (length << 8 | (1 + bytes));
            }
        }
        // An odd first byte begins a run of over 256 values.
        for (int first = FIRST_DIRECT; first < 2 * FIRST_DIRECT; first += 2) {
            int width = IntegerV2Decoder.width((first >>> 1) & 0x1f);
            WIDTHS[first] = width;
            strides[first] = width;
            for (int length = 1; length <= MAX_LENGTH; length++) {
                SIZES[first << 8 | (length - 1)] = (short) (length << 8 | (2 + GroupUnpacker.byteCount(length, width)));
            }
        }
        SHUFFLES = new GroupUnpacker.Shuffles(strides);
    }

    private ShortRuns() {}

    /** Decodes until {@code count} is reached, a run is not short, or the window nearly ends. Returns where it got. */
    static int decode(ChunkedStream input, int signBits, long[] out, int from, int count) {
        byte[] bytes = input.buffer();
        int position = input.position();
        int lastSafe = position + input.remaining() - MAX_BYTES;
        int at = from;
        while (at < count && position <= lastSafe) {
            int header = Bits.bigEndianChar(bytes, position);
            int size = SIZES[header];
            if (size == 0) {
                break;
            }
            int first = header >>> 8;
            int start = position + 1 + (first >>> 6);
            SHUFFLES.unpack(first, WIDTHS[first], signBits, bytes, start, out, at, MAX_LENGTH);
            position += size & 0xff;
            at += size >>> 8;
        }
        input.advance(position - input.position());
        return at;
    }
}
