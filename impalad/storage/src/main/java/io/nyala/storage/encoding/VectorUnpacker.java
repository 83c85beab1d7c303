package io.nyala.storage.encoding;

import jdk.incubator.vector.ByteVector;
import jdk.incubator.vector.IntVector;
import jdk.incubator.vector.LongVector;
import jdk.incubator.vector.VectorOperators;
import jdk.incubator.vector.VectorSpecies;

/**
 * Unpacks a vector of numbers at a time: one shuffle brings each lane the bytes that hold its number, and a shift and a
 * mask drop the neighbours' bits. The bit order shows only in the tables of shuffles and shifts.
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

    static final VectorUnpacker LOW_FIRST = new VectorUnpacker(true);
    static final VectorUnpacker HIGH_FIRST = new VectorUnpacker(false);

    // Each table has one vector for each width.
    private final byte[] intShuffles = new byte[(MAX_INT_WIDTH + 1) * BYTES.length()];
    private final int[] intShifts = new int[(MAX_INT_WIDTH + 1) * INTS.length()];
    private final byte[] longShuffles = new byte[(MAX_LONG_WIDTH + 1) * BYTES.length()];
    private final long[] longShifts = new long[(MAX_LONG_WIDTH + 1) * LONGS.length()];

    private VectorUnpacker(boolean lowFirst) {
        for (int i = 0; i < intShifts.length; i++) {
            intShifts[i] = layOutLane(intShuffles, i, INTS, lowFirst);
        }
        for (int i = 0; i < longShifts.length; i++) {
            longShifts[i] = layOutLane(longShuffles, i, LONGS, lowFirst);
        }
    }

    private static boolean hasByteAlignedVectors(VectorSpecies<?> species) {
        return species.length() % Byte.SIZE == 0 && species.vectorByteSize() <= 64;
    }

    /** Fills in the bytes that one lane of a table takes, and returns its shift. */
    private static int layOutLane(byte[] shuffles, int index, VectorSpecies<?> species, boolean lowFirst) {
        int width = index / species.length();
        int firstBit = index % species.length() * width;
        int laneBytes = species.elementSize() / Byte.SIZE;
        for (int i = 0; i < laneBytes; i++) {
            shuffles[index * laneBytes + i] = (byte) (firstBit / Byte.SIZE + (lowFirst ? i : laneBytes - 1 - i));
        }
        return lowFirst ? firstBit % Byte.SIZE : species.elementSize() - width - firstBit % Byte.SIZE;
    }

    /** Returns how many of the numbers it unpacked. */
    int unpack(byte[] source, int offset, int width, int[] target, int at, int count) {
        int bound = INTS.loopBound(count);
        if (width > MAX_INT_WIDTH || bound == 0) {
            return 0;
        }
        ByteVector shuffle = ByteVector.fromArray(BYTES, intShuffles, width * BYTES.length());
        IntVector shifts = IntVector.fromArray(INTS, intShifts, width * INTS.length());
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
    int unpack(byte[] source, int offset, int width, long[] target, int at, int count) {
        int bound = LONGS.loopBound(count);
        if (width > MAX_LONG_WIDTH || bound == 0) {
            return 0;
        }
        ByteVector shuffle = ByteVector.fromArray(BYTES, longShuffles, width * BYTES.length());
        LongVector shifts = LongVector.fromArray(LONGS, longShifts, width * LONGS.length());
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
