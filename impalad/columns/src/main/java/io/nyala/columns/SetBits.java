package io.nyala.columns;

import java.util.Arrays;
import java.util.BitSet;
import java.util.stream.IntStream;
import jdk.incubator.vector.IntVector;
import jdk.incubator.vector.VectorSpecies;

/** Turns the bits of a byte into positions by a table. This needs no compress instruction, which AVX2 lacks. */
public final class SetBits {
    private static final VectorSpecies<Integer> POSITIONS = IntVector.SPECIES_256;

    /** Whether the processor's registers are wide enough. Otherwise a plain loop is far faster. */
    public static final boolean IS_FAST = Simd.IS_ON && IntVector.SPECIES_PREFERRED.length() >= POSITIONS.length();

    /** For each byte, the indexes of its set bits, padded to eight. */
    private static final int[] INDEXES = IntStream.range(0, 1 << Byte.SIZE)
            .flatMap(bits -> Arrays.stream(
                    Arrays.copyOf(BitSet.valueOf(new long[] {bits}).stream().toArray(), Byte.SIZE)))
            .toArray();

    private SetBits() {}

    /** Writes {@code first + i} for each set bit {@code i}, and returns where that ends. It overwrites eight slots. */
    public static int append(int bits, int first, int[] target, int at) {
        IntVector.fromArray(POSITIONS, INDEXES, bits * Byte.SIZE).add(first).intoArray(target, at);
        return at + Integer.bitCount(bits);
    }
}
