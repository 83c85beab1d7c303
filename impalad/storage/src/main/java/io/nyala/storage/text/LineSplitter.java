package io.nyala.storage.text;

import io.nyala.columns.Batch;
import io.nyala.columns.memory.MemoryAccount;
import io.nyala.storage.io.Bytes;
import java.util.Arrays;
import jdk.incubator.vector.ByteVector;
import jdk.incubator.vector.VectorSpecies;

/** Splits whole lines into fields, a batch of lines at a time. It finds the delimiters a vector of bytes at a time. */
final class LineSplitter {
    private static final VectorSpecies<Byte> SPECIES =
            ByteVector.SPECIES_PREFERRED.length() <= Long.SIZE ? ByteVector.SPECIES_PREFERRED : ByteVector.SPECIES_512;

    /** Wide tables get shorter batches, so that the bounds stay in the processor's cache. */
    private static final int MAX_BOUNDS = 1 << 17;

    private final Delimiters delimiters;
    private final byte[] data;
    private final int end;
    private final int width;
    private final int stride;
    private final int maxLines;

    /** For each line: the place before it, the end of each wanted field, and a slot that takes the other ends. */
    private final int[] bounds;

    private int position;
    private boolean metEscape;

    /** Only the first {@code width} fields of each line are found. */
    LineSplitter(Delimiters delimiters, Bytes lines, int width, MemoryAccount memory) {
        this.delimiters = delimiters;
        this.width = width;
        data = lines.array();
        position = lines.offset();
        end = lines.end();
        stride = width + 2;
        maxLines = Math.clamp(Math.min(MAX_BOUNDS / stride, lines.length()), 1, Batch.DEFAULT_SIZE);
        memory.reserve((long) Integer.BYTES * stride * maxLines);
        bounds = new int[stride * maxLines];
    }

    byte[] data() {
        return data;
    }

    int maxLines() {
        return maxLines;
    }

    boolean hasLines() {
        return position < end;
    }

    /** Whether the current lines have an escape anywhere. */
    boolean metEscape() {
        return metEscape;
    }

    int start(int line, int field) {
        return bounds[line * stride + field] + 1;
    }

    /** Less than the start if the line has too few fields. */
    int end(int line, int field) {
        return bounds[line * stride + field + 1];
    }

    /** Moves on to the next lines, and returns how many they are: from 1 to {@code limit}. */
    int split(int limit) {
        int wanted = Math.min(limit, maxLines);
        byte fieldDelimiter = delimiters.field();
        int lines = 0;
        int slot = 1;
        int spareSlot = width + 1;
        int lineStart = position;
        // Bytes before this are spent: they were escaped, or were the second half of a line's end.
        int resume = position;
        metEscape = false;
        for (int block = position; block < end; block += SPECIES.length()) {
            for (long found = find(block); found != 0; found &= found - 1) {
                int at = block + Long.numberOfTrailingZeros(found);
                if (at < resume) {
                    continue;
                }
                byte special = data[at];
                if (special == fieldDelimiter) {
                    bounds[slot] = at;
                    slot = Math.min(slot + 1, spareSlot);
                } else if (special == delimiters.line() || special == delimiters.carriageReturn()) {
                    endLine(lines++, slot, lineStart, at);
                    boolean isPair = special != delimiters.line() && at + 1 < end && data[at + 1] == delimiters.line();
                    lineStart = at + (isPair ? 2 : 1);
                    if (lines == wanted) {
                        position = lineStart;
                        return lines;
                    }
                    resume = lineStart;
                    slot = lines * stride + 1;
                    spareSlot += stride;
                } else {
                    metEscape = true;
                    resume = at + 2;
                }
            }
        }
        if (lineStart < end) {
            endLine(lines++, slot, lineStart, end);
        }
        position = end;
        return lines;
    }

    private void endLine(int line, int slot, int lineStart, int lineEnd) {
        bounds[line * stride] = lineStart - 1;
        Arrays.fill(bounds, slot, line * stride + width + 1, lineEnd);
    }

    /** A bit for each byte from {@code block} on that has a meaning. */
    private long find(int block) {
        ByteVector bytes = ByteVector.fromArray(SPECIES, data, block);
        long found = bytes.eq(width == 0 ? delimiters.line() : delimiters.field())
                .or(bytes.eq(delimiters.line()))
                .or(bytes.eq(delimiters.carriageReturn()))
                .or(bytes.eq(delimiters.escape()))
                .toLong();
        return end - block >= Long.SIZE ? found : found & ((1L << (end - block)) - 1);
    }
}
