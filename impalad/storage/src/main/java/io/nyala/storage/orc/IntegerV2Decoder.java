package io.nyala.storage.orc;

import io.nyala.storage.io.CorruptDataException;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** The integer encoding since Hive 0.12, in which each run is short-repeat, direct, patched-base or delta. */
final class IntegerV2Decoder extends RunDecoder {
    private static final int SHORT_REPEAT = 0;
    private static final int DIRECT = 1;
    private static final int PATCHED_BASE = 2;

    static final int MIN_REPEATS = 3;
    private static final int MAX_REPEATS = 10;
    private static final int MAX_PATCHES = 31;

    /** That of a patched run, the longest kind: header, base, values and patches. */
    private static final int MAX_RUN_BYTES = 4 + (1 + MAX_RUN_LENGTH + MAX_PATCHES) * Long.BYTES;

    /** Picking one value costs about as much as unpacking this many. */
    private static final int SPARSE_RATIO = 8;

    /** The bit widths, by their five-bit code. */
    private static final byte[] WIDTHS = {
        1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17, 18, 19, 20, 21, 22, 23, 24, 26, 28, 30, 32, 40, 48,
        56, 64
    };

    private final int signBits;
    private int nextRow;

    IntegerV2Decoder(ChunkedStream input, boolean signed) {
        super(input);
        signBits = signed ? 1 : 0;
    }

    static int width(int code) {
        return WIDTHS[code];
    }

    @Override
    int decodeRuns(long[] out, int from, int count, int @Nullable [] rows, int size) {
        int[] fewRows = size < count / SPARSE_RATIO ? rows : null;
        nextRow = 0;
        int at = from;
        while (at < count) {
            if (GroupUnpacker.USES_VECTORS) {
                at = ShortRuns.decode(input, signBits, out, at, count);
            }
            if (at < count) {
                at += decodeRun(out, at, count, fewRows, size);
            }
        }
        return at;
    }

    /** Returns its length. */
    private int decodeRun(long[] out, int at, int count, int @Nullable [] fewRows, int size) {
        input.fill(MAX_RUN_BYTES);
        long header = Bits.bigEndianLong(input.buffer(), input.position());
        int kind = (int) (header >>> 62);
        if (kind == SHORT_REPEAT) {
            return shortRepeat(header, out, at);
        }
        int widthCode = (int) (header >>> 57) & 0x1f;
        int width = WIDTHS[widthCode];
        int length = ((int) (header >>> 48) & 0x1ff) + 1;
        if (kind == DIRECT) {
            int start = input.advance(2 + GroupUnpacker.byteCount(length, width)) + 2;
            if (fewRows != null && at + length <= count) {
                pick(start, width, out, at, at + length, fewRows, size);
            } else {
                GroupUnpacker.unpack(input.buffer(), start, width, signBits, out, at, length);
            }
        } else if (kind == PATCHED_BASE) {
            patchedBase(header, width, out, at, length);
        } else {
            delta(widthCode, out, at, length);
        }
        return length;
    }

    private int shortRepeat(long header, long[] out, int at) {
        int bytes = (int) (header >>> 59) + 1;
        int start = input.advance(1 + bytes) + 1;
        long raw = Bits.bigEndianLong(input.buffer(), start) >>> (Long.SIZE - Byte.SIZE * bytes);
        long value = Bits.unzigzag(raw, signBits);
        // Writing the most there can be spares a branch that nobody could predict.
        for (int i = 0; i < MAX_REPEATS; i++) {
            out[at + i] = value;
        }
        return ((int) (header >>> 56) & 7) + MIN_REPEATS;
    }

    /** Unpacks only the wanted values of a direct run. */
    private void pick(int start, int width, long[] out, int at, int end, int[] rows, int size) {
        int i = nextRow;
        for (; i < size && rows[i] < end; i++) {
            if (rows[i] >= at) {
                out[rows[i]] =
                        Bits.unzigzag(GroupUnpacker.valueAt(input.buffer(), start, width, rows[i] - at), signBits);
            }
        }
        nextRow = i;
    }

    private void delta(int widthCode, long[] out, int at, int length) {
        input.advance(2);
        long base = Bits.unzigzag(input.readVarint(), signBits);
        long step = Bits.unzigzag(input.readVarint());
        if (widthCode == 0) {
            fillSteps(base, step, out, at, length);
            return;
        }
        if (length < 2) {
            throw new CorruptDataException("a run of deltas has only one value");
        }
        int width = WIDTHS[widthCode];
        int start = input.take(GroupUnpacker.byteCount(length - 2, width));
        GroupUnpacker.unpack(input.buffer(), start, width, 0, out, at + 2, length - 2);
        long direction = step < 0 ? -1 : 1;
        long value = base + step;
        out[at] = base;
        out[at + 1] = value;
        for (int i = at + 2; i < at + length; i++) {
            value += direction * out[i];
            out[i] = value;
        }
    }

    private static void fillSteps(long base, long step, long[] out, int at, int length) {
        if (step == 0) {
            Arrays.fill(out, at, at + length, base);
            return;
        }
        long value = base;
        for (int i = at; i < at + length; i++, value += step) {
            out[i] = value;
        }
    }

    private void patchedBase(long header, int width, long[] out, int at, int length) {
        int baseBytes = ((int) (header >>> 45) & 7) + 1;
        int start = input.advance(4 + baseBytes + GroupUnpacker.byteCount(length, width)) + 4;
        GroupUnpacker.unpack(input.buffer(), start + baseBytes, width, 0, out, at, length);
        applyPatches(header, width, out, at, length);

        // The base is a sign bit and a magnitude.
        long word = Bits.bigEndianLong(input.buffer(), start);
        long magnitude = (word & Long.MAX_VALUE) >>> (Long.SIZE - Byte.SIZE * baseBytes);
        long base = word < 0 ? -magnitude : magnitude;
        for (int i = at; i < at + length; i++) {
            out[i] += base;
        }
    }

    /** Each patch holds its distance from the one before, and the high bits of a value that did not fit. */
    private void applyPatches(long header, int width, long[] out, int at, int length) {
        int patchWidth = WIDTHS[(int) (header >>> 40) & 0x1f];
        int gapWidth = ((int) (header >>> 37) & 7) + 1;
        int patches = (int) (header >>> 32) & MAX_PATCHES;
        int entryWidth = widthThatHolds(gapWidth + patchWidth);
        int start = input.advance(GroupUnpacker.byteCount(patches, entryWidth));
        long index = 0;
        for (int i = 0; i < patches; i++) {
            long entry = GroupUnpacker.valueAt(input.buffer(), start, entryWidth, i);
            index += entry >>> patchWidth;
            if (index >= length) {
                throw new CorruptDataException("a patch lies outside its run");
            }
            out[at + (int) index] |= (entry & ((1L << patchWidth) - 1)) << width;
        }
    }

    private static int widthThatHolds(int bits) {
        for (byte width : WIDTHS) {
            if (width >= bits) {
                return width;
            }
        }
        throw new CorruptDataException("a run has patches of " + bits + " bits");
    }
}
