package io.nyala.storage.parquet;

import static io.nyala.storage.io.CorruptDataException.check;

import io.nyala.storage.encoding.BitUnpacker;
import io.nyala.storage.encoding.LittleEndian;
import io.nyala.storage.io.Bytes;
import java.util.Arrays;

/**
 * The encoding of levels, dictionary ids and booleans: runs of one repeated number, mixed with runs of bit-packed
 * groups of eight numbers.
 */
final class RleDecoder {
    private static final int GROUP = 8;
    private static final int VECTOR = 16;
    /** What one word holds of packed bits that start anywhere in a byte. */
    private static final int BITS_PER_STEP = Long.SIZE - Byte.SIZE;

    private final ByteCursor input;
    private final int width;
    private final long mask;
    private int runLength;
    private int runPosition;
    private boolean isPacked;
    private int packedStart;
    private int repeated;

    RleDecoder(Bytes runs, int width) {
        check(width >= 0 && width <= Integer.SIZE, "a page's bit width is impossible");
        this.input = new ByteCursor(runs);
        this.width = width;
        mask = (1L << width) - 1;
    }

    /** Reads bare bits, as if they were one packed run. */
    static RleDecoder ofBits(Bytes bits) {
        return ofPacked(bits, 1);
    }

    static RleDecoder ofPacked(Bytes numbers, int width) {
        RleDecoder decoder = new RleDecoder(numbers, width);
        decoder.startPackedRun(Math.ceilDiv(numbers.length(), width));
        return decoder;
    }

    /** What {@code target} holds after its first {@code count} slots is lost. */
    void read(int[] target, int count) {
        int done = 0;
        while (done < count) {
            int step = Math.min(count - done, available());
            if (isPacked) {
                unpack(target, done, step);
            } else {
                repeat(target, done, step);
            }
            runPosition += step;
            done += step;
        }
    }

    /** Reads numbers of width 1 as the bits of {@code target}, which must be clear and have a word to spare. */
    void readBits(long[] target, int count) {
        int done = 0;
        while (done < count) {
            int step = Math.min(Math.min(count - done, available()), BITS_PER_STEP);
            long bits = isPacked
                    ? LittleEndian.longAt(input.array(), packedStart + (runPosition >>> 3)) >>> (runPosition & 7)
                    : -repeated;
            putBits(target, done, bits, step);
            runPosition += step;
            done += step;
            if (runPosition == runLength) {
                done = readShortRuns(target, done, count);
            }
        }
    }

    /** Scattered NULLs make short runs of both kinds, in an order that no branch could predict. */
    private int readShortRuns(long[] target, int from, int count) {
        byte[] array = input.array();
        int start = input.take(0);
        int lastSafe = start + input.remaining() - Long.BYTES;
        int position = start;
        int done = from;
        while (position <= lastSafe) {
            long word = LittleEndian.longAt(array, position);
            int packed = (int) word & 1;
            int size = ((int) word & 0xff) >>> 1;
            int length = size << (3 * packed);
            long body = word >>> Byte.SIZE;
            long ifRepeated = packed - 1L;
            if (length > Math.min(BITS_PER_STEP, count - done) || (body & 0xfe & ifRepeated) != 0) {
                break;
            }
            putBits(target, done, (body & ~ifRepeated) | (-(body & 1) & ifRepeated), length);
            position += 2 + ((size - 1) & -packed);
            done += length;
        }
        input.take(position - start);
        return done;
    }

    private static void putBits(long[] target, int at, long bits, int length) {
        long kept = bits & ~(-1L << length);
        target[at >>> 6] |= kept << at;
        target[Math.min((at >>> 6) + 1, target.length - 1)] |= kept >>> 1 >>> ~at;
    }

    /** Moves past {@code count} numbers, and unpacks only those at {@code positions}. */
    void readSparse(int[] target, int count, int[] positions, int selected) {
        int passed = 0;
        for (int i = 0; i < selected; i++) {
            skip(positions[i] - passed);
            passed = positions[i];
            available();
            target[i] = isPacked ? packedAt(runPosition) : repeated;
        }
        skip(count - passed);
    }

    void skip(int count) {
        int left = count;
        while (left > 0) {
            int step = Math.min(left, available());
            runPosition += step;
            left -= step;
        }
    }

    /** Moves past {@code count} numbers only if they lie in one run of {@code value}. */
    boolean skipIfAll(int value, int count) {
        if (available() < count || isPacked || repeated != value) {
            return false;
        }
        runPosition += count;
        return true;
    }

    /** Most runs are short, and a loop of fixed length has no exit to mispredict. */
    private void repeat(int[] target, int at, int count) {
        if (count <= VECTOR && at + VECTOR <= target.length) {
            int value = repeated;
            for (int i = 0; i < VECTOR; i++) {
                target[at + i] = value;
            }
        } else {
            Arrays.fill(target, at, at + count, repeated);
        }
    }

    private void unpack(int[] target, int at, int count) {
        int unaligned = Math.min(count, -runPosition & (GROUP - 1));
        for (int i = 0; i < unaligned; i++) {
            target[at + i] = packedAt(runPosition + i);
        }
        int offset = packedStart + (runPosition + unaligned) / GROUP * width;
        // Overshooting into slots that the next run overwrites saves a scalar loop for the last few numbers.
        int wholeVectors = (count - unaligned + VECTOR - 1) & -VECTOR;
        int room = target.length - at - unaligned;
        BitUnpacker.unpack(input.array(), offset, width, target, at + unaligned, Math.min(wholeVectors, room));
    }

    private int packedAt(int index) {
        long bit = (long) index * width;
        return (int) ((LittleEndian.longAt(input.array(), packedStart + (int) (bit >>> 3)) >>> (bit & 7)) & mask);
    }

    /** The numbers left in the current run, after starting the next run if there were none. */
    private int available() {
        while (runPosition == runLength) {
            startRun();
        }
        return runLength - runPosition;
    }

    private void startRun() {
        long header = input.varint();
        check(header >>> Integer.SIZE == 0, "a run's length is impossible");
        runPosition = 0;
        if ((header & 1) != 0) {
            startPackedRun(header >>> 1);
            return;
        }
        int bytes = Math.ceilDiv(width, Byte.SIZE);
        long value = LittleEndian.longAt(input.array(), input.take(bytes)) & ((1L << (bytes * Byte.SIZE)) - 1);
        check(value <= mask, "a run's value is wider than the page's bit width");
        isPacked = false;
        repeated = (int) value;
        runLength = (int) (header >>> 1);
    }

    /** Some writers leave out the unused bytes of the last run. */
    private void startPackedRun(long groups) {
        long bytes = groups * width;
        long count = groups * GROUP;
        if (bytes > input.remaining()) {
            bytes = input.remaining();
            count = bytes * Byte.SIZE / width;
        }
        isPacked = true;
        packedStart = input.take(bytes);
        runLength = (int) Math.min(count, Integer.MAX_VALUE);
    }
}
