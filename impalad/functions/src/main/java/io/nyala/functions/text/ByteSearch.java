package io.nyala.functions.text;

import io.nyala.columns.Simd;
import io.nyala.functions.call.Text;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.util.Arrays;
import jdk.incubator.vector.ByteVector;
import jdk.incubator.vector.VectorSpecies;

/** Finds bytes among bytes. */
public final class ByteSearch {
    private static final VectorSpecies<Byte> SPECIES = ByteVector.SPECIES_PREFERRED;
    private static final VarHandle WORDS = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);

    private ByteSearch() {}

    /** The first place of a needle, which is not empty, between {@code from} and {@code to}; or -1. */
    public static int find(byte[] data, int from, int to, Text needle) {
        int lastOffset = needle.length() - 1;
        int end = to - lastOffset;
        int at = from;
        while (at < end) {
            // A vector may reach beyond the string into its neighbours, but not beyond the array.
            if (!Simd.IS_ON || at > data.length - lastOffset - SPECIES.length()) {
                return findSlowly(data, at, end, needle);
            }
            long candidates = candidates(data, at, needle.at(0), lastOffset, needle.at(lastOffset));
            int skipped = Long.numberOfTrailingZeros(candidates);
            if (skipped >= Math.min(SPECIES.length(), end - at)) {
                at += SPECIES.length();
            } else if (isAt(data, at + skipped, needle)) {
                return at + skipped;
            } else {
                at += skipped + 1;
            }
        }
        return -1;
    }

    /** The last place of a needle between {@code from} and {@code to}; or -1. */
    static int findLast(byte[] data, int from, int to, Text needle) {
        for (int at = to - needle.length(); at >= from; at--) {
            if (isAt(data, at, needle)) {
                return at;
            }
        }
        return -1;
    }

    /** The first place of a byte from {@code from} on, or else {@code to}. */
    static int skipTo(byte[] data, int from, int to, char wanted) {
        int at = from;
        while (at < to && data[at] != wanted) {
            at++;
        }
        return at;
    }

    private static int findSlowly(byte[] data, int from, int end, Text needle) {
        for (int at = from; at < end; at++) {
            if (data[at] == needle.at(0) && isAt(data, at, needle)) {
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
    public static boolean isAt(byte[] data, int at, Text needle) {
        int length = needle.length();
        if (at <= data.length - Long.BYTES && needle.start() <= needle.data().length - Long.BYTES) {
            long difference = (long) WORDS.get(data, at) ^ (long) WORDS.get(needle.data(), needle.start());
            int equalBytes = Long.numberOfTrailingZeros(difference) >>> 3;
            if (length <= Long.BYTES || difference != 0) {
                return equalBytes >= length;
            }
        }
        return Arrays.equals(data, at, at + length, needle.data(), needle.start(), needle.end());
    }

    /** A needle with room after it, so that its start can be read as one word. */
    public static Text needle(byte[] bytes) {
        return new Text(Arrays.copyOf(bytes, bytes.length + Long.BYTES)).slice(0, bytes.length);
    }
}
