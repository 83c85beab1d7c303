package io.nyala.storage.parquet;

import static io.nyala.storage.io.CorruptDataException.check;

import io.nyala.columns.LongVector;
import io.nyala.storage.encoding.BitUnpacker;
import io.nyala.storage.io.Bytes;

/**
 * DELTA_BINARY_PACKED: a first number, then blocks of differences. A block has its least difference, and miniblocks
 * that each pack what the differences have above that, in a bit width of their own.
 */
final class DeltaNumberDecoder implements ValueDecoder {
    /** Writers use a few hundred. This bounds what a damaged header can make us allocate. */
    private static final int MAX_BLOCK_SIZE = 1 << 16;

    private final ByteCursor input;
    private final boolean wrapsAsInt;
    private final Scratch scratch;
    private final int miniblocksPerBlock;
    private final long[] miniblock;
    private int buffered;
    private int nextBuffered;
    private long unbuffered;
    private long last;
    private long minDelta;
    private int nextWidthAt;
    private int miniblocksLeft;

    DeltaNumberDecoder(Bytes data, boolean wrapsAsInt, Scratch scratch) {
        this.input = new ByteCursor(data);
        this.wrapsAsInt = wrapsAsInt;
        this.scratch = scratch;
        long blockSize = input.varint();
        long miniblocks = input.varint();
        long count = input.varint();
        check(
                blockSize > 0
                        && blockSize <= MAX_BLOCK_SIZE
                        && miniblocks > 0
                        && miniblocks <= blockSize
                        && blockSize % (miniblocks * Byte.SIZE) == 0
                        && count > 0,
                "the header of a page's differences is damaged");
        miniblocksPerBlock = (int) miniblocks;
        miniblock = new long[(int) (blockSize / miniblocks)];
        last = input.zigzagVarint();
        miniblock[0] = last;
        buffered = 1;
        unbuffered = count - 1;
    }

    /** What follows the numbers that {@code data} starts with. */
    static Bytes after(Bytes data, Scratch scratch) {
        DeltaNumberDecoder decoder = new DeltaNumberDecoder(data, true, scratch);
        while (decoder.unbuffered > 0) {
            decoder.takeMiniblock(decoder.nextWidth());
        }
        return decoder.input.rest();
    }

    @Override
    public LongVector read(int count) {
        long[] values = scratch.longs();
        int done = 0;
        while (done < count) {
            if (nextBuffered == buffered) {
                decodeMiniblock();
            }
            int step = Math.min(count - done, buffered - nextBuffered);
            System.arraycopy(miniblock, nextBuffered, values, done, step);
            nextBuffered += step;
            done += step;
        }
        if (wrapsAsInt) {
            for (int i = 0; i < count; i++) {
                values[i] = (int) values[i];
            }
        }
        return new LongVector(values, null, count);
    }

    private void decodeMiniblock() {
        check(unbuffered > 0, ByteCursor.TOO_SHORT);
        int width = nextWidth();
        int start = takeMiniblock(width);
        BitUnpacker.unpack(input.array(), start, width, miniblock, 0, buffered);
        long value = last;
        for (int i = 0; i < buffered; i++) {
            value += minDelta + miniblock[i];
            miniblock[i] = value;
        }
        last = value;
    }

    private int nextWidth() {
        if (miniblocksLeft == 0) {
            minDelta = input.zigzagVarint();
            nextWidthAt = input.take(miniblocksPerBlock);
            miniblocksLeft = miniblocksPerBlock;
        }
        miniblocksLeft--;
        int width = input.array()[nextWidthAt++];
        check(width >= 0 && width <= Long.SIZE, "a page's bit width is impossible");
        return width;
    }

    /** Moves past a miniblock, and returns where it starts. Some writers do not fill up the page's last one. */
    private int takeMiniblock(int width) {
        buffered = (int) Math.min(unbuffered, miniblock.length);
        nextBuffered = 0;
        unbuffered -= buffered;
        int usedBytes = Math.ceilDiv(buffered * width, Byte.SIZE);
        return input.take(Math.clamp(input.remaining(), usedBytes, miniblock.length / Byte.SIZE * width));
    }
}
