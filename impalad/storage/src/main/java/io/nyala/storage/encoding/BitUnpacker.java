package io.nyala.storage.encoding;

/**
 * Unpacks unsigned numbers of {@code width} bits that lie end to end from the start of a byte, filling each byte
 * from its lowest bit.
 *
 * <p>The source must have 64 bytes of padding after the last number. Exactly {@code count} numbers are written.
 */
public final class BitUnpacker {
    private BitUnpacker() {}

    /** For widths from 0 to 32. */
    public static void unpack(byte[] source, int offset, int width, int[] target, int at, int count) {
        long mask = (1L << width) - 1;
        for (int i = VectorUnpacker.unpack(source, offset, width, target, at, count); i < count; i++) {
            long bit = (long) i * width;
            target[at + i] = (int) ((LittleEndian.longAt(source, offset + (int) (bit >>> 3)) >>> (bit & 7)) & mask);
        }
    }

    /** For widths from 0 to 64. */
    public static void unpack(byte[] source, int offset, int width, long[] target, int at, int count) {
        long mask = width == Long.SIZE ? -1 : (1L << width) - 1;
        for (int i = VectorUnpacker.unpack(source, offset, width, target, at, count); i < count; i++) {
            long bit = (long) i * width;
            int first = offset + (int) (bit >>> 3);
            int shift = (int) bit & 7;
            long word = LittleEndian.longAt(source, first) >>> shift;
            if (shift + width > Long.SIZE) {
                word |= (long) source[first + Long.BYTES] << (Long.SIZE - shift);
            }
            target[at + i] = word & mask;
        }
    }
}
