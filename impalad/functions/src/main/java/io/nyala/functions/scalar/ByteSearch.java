package io.nyala.functions.scalar;

import io.nyala.functions.call.Text;
import jdk.incubator.vector.ByteVector;
import jdk.incubator.vector.VectorSpecies;

/** Finds bytes among bytes. */
final class ByteSearch {
    private static final VectorSpecies<Byte> SPECIES = ByteVector.SPECIES_PREFERRED;

    private ByteSearch() {}

    /** The first place of a needle, which is not empty, between {@code from} and {@code to}; or -1. */
    static int find(byte[] data, int from, int to, Text needle) {
        int lastOffset = needle.length() - 1;
        int end = to - lastOffset;
        // A vector may reach beyond the string into its neighbours, but not beyond the array.
        int vectorEnd = Math.min(end, data.length - lastOffset - SPECIES.length() + 1);
        int at = from;
        for (; at < vectorEnd; at += SPECIES.length()) {
            long candidates = candidates(data, at, needle.at(0), lastOffset, needle.at(lastOffset));
            for (; candidates != 0; candidates &= candidates - 1) {
                int candidate = at + Long.numberOfTrailingZeros(candidates);
                if (candidate >= end) {
                    return -1;
                }
                if (isAt(data, candidate, needle)) {
                    return candidate;
                }
            }
        }
        for (; at < end; at++) {
            if (isAt(data, at, needle)) {
                return at;
            }
        }
        return -1;
    }

    /** A bit for each place where both the first and the last byte of the needle fit. */
    private static long candidates(byte[] data, int at, byte first, int lastOffset, byte last) {
        return ByteVector.fromArray(SPECIES, data, at)
                .eq(first)
                .and(ByteVector.fromArray(SPECIES, data, at + lastOffset).eq(last))
                .toLong();
    }

    /** Whether the needle is at a place that has room for it. */
    static boolean isAt(byte[] data, int at, Text needle) {
        for (int i = 0; i < needle.length(); i++) {
            if (data[at + i] != needle.at(i)) {
                return false;
            }
        }
        return true;
    }
}
