package io.nyala.storage.orc;

import io.nyala.columns.Simd;
import java.util.stream.IntStream;
import jdk.incubator.vector.ByteVector;
import jdk.incubator.vector.LongVector;
import jdk.incubator.vector.VectorOperators;
import jdk.incubator.vector.VectorSpecies;

/**
 * Unpacks big-endian values of 1 to 56 or of 64 bits. Eight values take a whole number of bytes, so it works in groups
 * of eight: it may write up to 7 values too many, and read into the padding of its source.
 */
final class GroupUnpacker {
    static final int GROUP = 8;

    /** With registers under 256 bits a plain loop is as fast. */
    static final boolean USES_VECTORS = Simd.IS_ON && LongVector.SPECIES_PREFERRED.length() >= GROUP / 2;

    private static final VectorSpecies<Long> LONGS =
            LongVector.SPECIES_PREFERRED.length() >= GROUP ? LongVector.SPECIES_512 : LongVector.SPECIES_256;
    private static final VectorSpecies<Byte> BYTES = LONGS.withLanes(byte.class);
    private static final int LANES = LONGS.length();

    private static final Shuffles BY_WIDTH =
            new Shuffles(IntStream.rangeClosed(0, Long.SIZE).toArray());

    /** A table of ways to spread a group's bytes over the lanes of one or two vectors. */
    static final class Shuffles {
        private final int[] strides;

        /** Where the bytes of each lane come from. */
        private final byte[] sources;

        /** How many bits of the value before it lead each lane. */
        private final long[] leadingBits;

        /** Has an entry for each of the strides, which are the bits from one value to the next. */
        Shuffles(int[] strides) {
            this.strides = strides;
            sources = new byte[strides.length * GROUP * Long.BYTES];
            leadingBits = new long[strides.length * GROUP];
            for (int slot = 0; slot < leadingBits.length; slot++) {
                int stride = strides[slot / GROUP];
                int firstBit = slot % GROUP * stride;
                int firstByteOfVector = (slot % GROUP & -LANES) * stride / Byte.SIZE;
                leadingBits[slot] = firstBit % Byte.SIZE;
                for (int i = 0; i < Long.BYTES; i++) {
                    sources[slot * Long.BYTES + i] =
                            (byte) (firstBit / Byte.SIZE - firstByteOfVector + Long.BYTES - 1 - i);
                }
            }
        }

        /** Takes and returns no vector, which would be boxed wherever the call is not inlined. */
        void unpack(int entry, int width, int signBits, byte[] bytes, int start, long[] out, int at, int count) {
            int stride = strides[entry];
            for (int lane = 0; lane < GROUP; lane += LANES) {
                int slot = entry * GROUP + lane;
                ByteVector shuffle = ByteVector.fromArray(BYTES, sources, slot * Long.BYTES);
                LongVector leading = LongVector.fromArray(LONGS, leadingBits, slot);
                for (int i = 0, offset = start + ((lane * stride) >>> 3); i < count; i += GROUP, offset += stride) {
                    LongVector values = shuffle.selectFrom(ByteVector.fromArray(BYTES, bytes, offset))
                            .reinterpretAsLongs()
                            .lanewise(VectorOperators.LSHL, leading)
                            .lanewise(VectorOperators.LSHR, Long.SIZE - width);
                    values.lanewise(VectorOperators.LSHR, signBits)
                            .lanewise(VectorOperators.XOR, values.and(signBits).neg())
                            .intoArray(out, at + lane + i);
                }
            }
        }
    }

    private GroupUnpacker() {}

    static int byteCount(int count, int width) {
        return (count * width + 7) >>> 3;
    }

    static long valueAt(byte[] bytes, int start, int width, int index) {
        int bit = index * width;
        return (Bits.bigEndianLong(bytes, start + (bit >>> 3)) << (bit & 7)) >>> (Long.SIZE - width);
    }

    /** With {@code signBits} of 1, the values are zigzag encoded. */
    static void unpack(byte[] bytes, int start, int width, int signBits, long[] out, int at, int count) {
        if (USES_VECTORS) {
            unpackGroups(bytes, start, width, signBits, out, at, count);
        } else {
            unpackSingly(bytes, start, width, signBits, out, at, count);
        }
    }

    static void unpackSingly(byte[] bytes, int start, int width, int signBits, long[] out, int at, int count) {
        for (int i = 0; i < count; i++) {
            out[at + i] = Bits.unzigzag(valueAt(bytes, start, width, i), signBits);
        }
    }

    static void unpackGroups(byte[] bytes, int start, int width, int signBits, long[] out, int at, int count) {
        BY_WIDTH.unpack(width, width, signBits, bytes, start, out, at, count);
    }
}
