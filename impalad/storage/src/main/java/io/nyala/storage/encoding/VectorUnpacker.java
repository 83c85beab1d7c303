package io.nyala.storage.encoding;

import io.nyala.columns.Simd;
import jdk.incubator.vector.ByteVector;
import jdk.incubator.vector.IntVector;
import jdk.incubator.vector.LongVector;
import jdk.incubator.vector.VectorOperators;
import jdk.incubator.vector.VectorSpecies;

/**
 * Unpacks a vector of numbers at a time: one shuffle brings each lane the bytes that hold its number, and a shift and a
 * mask drop the neighbours' bits.
 *
 * <p>A vector must take a whole number of bytes, so it needs eight lanes. A number must fit its lane after a shift of up
 * to seven bits. Where either fails, nothing is unpacked, and the caller's scalar loop does all.
 */
final class VectorUnpacker {
    private static final VectorSpecies<Byte> BYTES = ByteVector.SPECIES_PREFERRED;
    private static final VectorSpecies<Integer> INTS = IntVector.SPECIES_PREFERRED;
    private static final VectorSpecies<Long> LONGS = LongVector.SPECIES_PREFERRED;
    private static final int MAX_INT_WIDTH = hasByteAlignedVectors(INTS) ? Integer.SIZE - 7 : -1;
    private static final int MAX_LONG_WIDTH = hasByteAlignedVectors(LONGS) ? Long.SIZE - 7 : -1;

    // Each table has one vector for each width.
    private static final byte[] INT_SHUFFLES = new byte[(MAX_INT_WIDTH + 1) * BYTES.length()];
    private static final int[] INT_SHIFTS = new int[(MAX_INT_WIDTH + 1) * INTS.length()];
    private static final byte[] LONG_SHUFFLES = new byte[(MAX_LONG_WIDTH + 1) * BYTES.length()];
    private static final long[] LONG_SHIFTS = new long[(MAX_LONG_WIDTH + 1) * LONGS.length()];

    static {
        for (int i = 0; i < INT_SHIFTS.length; i++) {
            INT_SHIFTS[i] = layOutLane(INT_SHUFFLES, i, INTS);
        }
        for (int i = 0; i < LONG_SHIFTS.length; i++) {
            LONG_SHIFTS[i] = layOutLane(LONG_SHUFFLES, i, LONGS);
        }
    }

    private VectorUnpacker() {}

    private static boolean hasByteAlignedVectors(VectorSpecies<?> species) {
        return Simd.IS_ON && species.length() % Byte.SIZE == 0 && species.vectorByteSize() <= 64;
    }

    /** Fills in the bytes that one lane of a table takes, and returns its shift. */
    private static int layOutLane(byte[] shuffles, int index, VectorSpecies<?> species) {
        int width = index / species.length();
        int firstBit = index % species.length() * width;
        int laneBytes = species.elementSize() / Byte.SIZE;
        for (int i = 0; i < laneBytes; i++) {
            shuffles[index * laneBytes + i] = (byte) (firstBit / Byte.SIZE + i);
        }
        return firstBit % Byte.SIZE;
    }

    /** Returns how many of the numbers it unpacked. */
    static int unpack(byte[] source, int offset, int width, int[] target, int at, int count) {
        int bound = INTS.loopBound(count);
        if (width > MAX_INT_WIDTH || bound == 0) {
            return 0;
        }
        ByteVector shuffle = ByteVector.fromArray(BYTES, INT_SHUFFLES, width * BYTES.length());
        IntVector shifts = IntVector.fromArray(INTS, INT_SHIFTS, width * INTS.length());
        int mask = (1 << width) - 1;
        int stride = width * INTS.length() / Byte.SIZE;
        for (int i = 0, from = offset; i < bound; i += INTS.length(), from += stride) {
            shuffle.selectFrom(ByteVector.fromArray(BYTES, source, from))
                    .reinterpretAsInts()
                    .lanewise(VectorOperators.LSHR, shifts)
                    .and(mask)
                    .intoArray(target, at + i);
        }
        return bound;
    }

    /** Returns how many of the numbers it unpacked. */
    static int unpack(byte[] source, int offset, int width, long[] target, int at, int count) {
        int bound = LONGS.loopBound(count);
        if (width > MAX_LONG_WIDTH || bound == 0) {
            return 0;
        }
        ByteVector shuffle = ByteVector.fromArray(BYTES, LONG_SHUFFLES, width * BYTES.length());
        LongVector shifts = LongVector.fromArray(LONGS, LONG_SHIFTS, width * LONGS.length());
        long mask = (1L << width) - 1;
        int stride = width * LONGS.length() / Byte.SIZE;
        for (int i = 0, from = offset; i < bound; i += LONGS.length(), from += stride) {
            shuffle.selectFrom(ByteVector.fromArray(BYTES, source, from))
                    .reinterpretAsLongs()
                    .lanewise(VectorOperators.LSHR, shifts)
                    .and(mask)
                    .intoArray(target, at + i);
        }
        return bound;
    }
}
