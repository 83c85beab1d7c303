package io.nyala.storage.orc;

import static jdk.incubator.vector.VectorOperators.LSHR;
import static jdk.incubator.vector.VectorOperators.XOR;

import io.nyala.columns.Batch;
import io.nyala.columns.SetBits;
import io.nyala.columns.Simd;
import io.nyala.storage.encoding.LittleEndian;
import io.nyala.storage.io.CorruptDataException;
import jdk.incubator.vector.ByteVector;
import jdk.incubator.vector.IntVector;
import jdk.incubator.vector.LongVector;
import jdk.incubator.vector.VectorOperators;
import jdk.incubator.vector.VectorSpecies;
import org.jspecify.annotations.Nullable;

/**
 * The zigzag varints of a decimal column. One pass finds where the values lie, 64 bytes at a time, and another decodes
 * the wanted ones: so no value has to wait for the length of the one before it.
 */
final class VarintDecoder {
    private static final VectorSpecies<Byte> BYTES = ByteVector.SPECIES_PREFERRED;
    private static final int BLOCK = 64;
    private static final boolean BLOCK_FITS_A_REGISTER = Simd.IS_ON && BYTES.length() >= BLOCK;

    private static final long STOP_BITS = 0x8080808080808080L;
    private static final int MAX_VALUE_BYTES = 19;

    private final ChunkedStream input;

    /** Value {@code i} lies between {@code offsets[i]} and the next offset, counted from {@link #base}. */
    private int[] offsets = new int[0];

    private int base;

    VarintDecoder(ChunkedStream input) {
        this.input = input;
    }

    /** Moves past the next values, which the other methods can then decode. */
    void locate(int count) {
        if (offsets.length <= count + BLOCK) {
            offsets = new int[count + BLOCK + 1];
        }
        int found = 0;
        for (int scanned = 0; found < count; scanned += BLOCK) {
            long lastBytes = lastBytesOfBlock(scanned);
            if (SetBits.IS_FAST) {
                addOffsetsInGroups(lastBytes, scanned, found + 1);
            } else {
                addOffsetsSingly(lastBytes, scanned, found + 1);
            }
            found += Long.bitCount(lastBytes);
        }
        base = input.advance(offsets[count]);
    }

    void skip(long count) {
        for (long left = count; left > 0; left -= Batch.DEFAULT_SIZE) {
            locate((int) Math.min(left, Batch.DEFAULT_SIZE));
        }
    }

    void seek(Positions positions) {
        input.seek(positions);
    }

    /** A bit for each byte that ends a value. */
    private long lastBytesOfBlock(int scanned) {
        input.fill(scanned + BLOCK);
        if (input.remaining() <= scanned) {
            throw new CorruptDataException("a stream of decimals ends too early");
        }
        long lastBytes = 0;
        for (int i = 0; i < BLOCK; i += BYTES.length()) {
            ByteVector block = ByteVector.fromArray(BYTES, input.buffer(), input.position() + scanned + i);
            lastBytes |= block.compare(VectorOperators.GE, 0).toLong() << i;
        }
        if (lastBytes == 0) {
            throw new CorruptDataException("a decimal has over 128 bits");
        }
        return lastBytes;
    }

    private void addOffsetsSingly(long lastBytes, int scanned, int from) {
        int at = from;
        for (long bits = lastBytes; bits != 0; bits &= bits - 1) {
            offsets[at++] = scanned + Long.numberOfTrailingZeros(bits) + 1;
        }
    }

    private void addOffsetsInGroups(long lastBytes, int scanned, int from) {
        int at = from;
        for (int i = 0; i < BLOCK; i += Byte.SIZE) {
            at = SetBits.append((int) (lastBytes >>> i) & 0xff, scanned + i + 1, offsets, at);
        }
    }

    /** Decodes all located values, or those at {@code rows}. Returns false, and nothing of use, if one is over 56 bits. */
    boolean decodeShort(int @Nullable [] rows, int size, long[] out) {
        int inGroups = BLOCK_FITS_A_REGISTER && rows == null ? size & -Long.BYTES : 0;
        return (inGroups == 0 || decodeGroups(inGroups, out)) && decodeSingly(rows, inGroups, size, out);
    }

    private boolean decodeSingly(int @Nullable [] rows, int from, int size, long[] out) {
        byte[] bytes = input.buffer();
        long unended = 0;
        for (int i = from; i < size; i++) {
            long word = LittleEndian.longAt(bytes, base + offsets[rows == null ? i : rows[i]]);
            long stops = ~word & STOP_BITS;
            unended |= ~stops & (stops - 1);
            out[i] = Bits.unzigzag(Long.compress(word, ~STOP_BITS & (stops ^ (stops - 1))));
        }
        return unended >= 0;
    }

    /** The same for eight values at once: a shuffle gives each lane the eight bytes from where its value starts. */
    private boolean decodeGroups(int count, long[] out) {
        byte[] bytes = input.buffer();
        for (int i = 0; i < count; i += Long.BYTES) {
            int first = offsets[i];
            LongVector starts = (LongVector) IntVector.fromArray(IntVector.SPECIES_256, offsets, i)
                    .sub(first)
                    .convertShape(VectorOperators.I2L, LongVector.SPECIES_512, 0);
            LongVector words = starts.mul(0x0101010101010101L)
                    .add(0x0706050403020100L)
                    .reinterpretAsBytes()
                    .selectFrom(ByteVector.fromArray(ByteVector.SPECIES_512, bytes, base + first))
                    .reinterpretAsLongs();
            LongVector stops = words.not().and(STOP_BITS);
            if (stops.eq(0).anyTrue()) {
                return false;
            }
            LongVector sevens = words.and(stops.sub(1).lanewise(XOR, stops));
            LongVector fourteens = sevens.and(0x007f007f007f007fL)
                    .or(sevens.and(0x7f007f007f007f00L).lanewise(LSHR, 1));
            LongVector halves = fourteens
                    .and(0x00003fff00003fffL)
                    .or(fourteens.and(0x3fff00003fff0000L).lanewise(LSHR, 2));
            LongVector zigzag = halves.and(0x000000000fffffffL)
                    .or(halves.and(0x0fffffff00000000L).lanewise(LSHR, 4));
            zigzag.lanewise(LSHR, 1).lanewise(XOR, zigzag.and(1).neg()).intoArray(out, i);
        }
        return true;
    }

    /** Decodes values of any length. */
    void decodeWide(int @Nullable [] rows, int size, long[] highs, long[] lows) {
        byte[] bytes = input.buffer();
        for (int i = 0; i < size; i++) {
            int row = rows == null ? i : rows[i];
            if (offsets[row + 1] - offsets[row] > MAX_VALUE_BYTES) {
                throw new CorruptDataException("a decimal has over 128 bits");
            }
            long high = 0;
            long low = 0;
            for (int at = offsets[row + 1] - 1; at >= offsets[row]; at--) {
                high = high << 7 | low >>> 57;
                low = low << 7 | (bytes[base + at] & 0x7f);
            }
            long sign = -(low & 1);
            highs[i] = (high >>> 1) ^ sign;
            lows[i] = (high << 63 | low >>> 1) ^ sign;
        }
    }
}
