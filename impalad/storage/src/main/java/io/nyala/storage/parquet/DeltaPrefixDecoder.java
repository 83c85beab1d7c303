package io.nyala.storage.parquet;

import static io.nyala.storage.io.CorruptDataException.check;

import io.nyala.columns.BytesVector;
import io.nyala.storage.io.Bytes;

/** DELTA_BYTE_ARRAY: how many bytes each string shares with the one before, and then the rest of each. */
final class DeltaPrefixDecoder implements ValueDecoder {
    private final DeltaNumberDecoder prefixDecoder;
    private final DeltaLengthDecoder suffixDecoder;
    private final int fixedLength;
    private final GrowingBuffer output;
    private int previousStart;
    private int previousLength;

    /** {@code fixedLength} is 0 if the strings may have any length. */
    DeltaPrefixDecoder(Bytes data, int fixedLength, Scratch scratch, GrowingBuffer output) {
        this.fixedLength = fixedLength;
        this.output = output;
        prefixDecoder = new DeltaNumberDecoder(data, true, scratch);
        suffixDecoder = new DeltaLengthDecoder(DeltaNumberDecoder.after(data, scratch), scratch);
    }

    @Override
    public BytesVector read(int count) {
        // Suffixes first: their lengths pass through the array that the prefixes' lengths then take.
        BytesVector suffixes = suffixDecoder.read(count);
        long[] prefixes = prefixDecoder.read(count).values();
        int[] starts = suffixes.starts();
        int[] lengths = suffixes.lengths();
        byte[] data = output.withRoom(previousStart + previousLength, totalLength(prefixes, lengths, count));
        int position = 0;
        for (int i = 0; i < count; i++) {
            int prefix = (int) prefixes[i];
            System.arraycopy(data, previousStart, data, position, prefix);
            System.arraycopy(suffixes.data(), starts[i], data, position + prefix, lengths[i]);
            starts[i] = position;
            lengths[i] += prefix;
            previousStart = position;
            previousLength = lengths[i];
            position += lengths[i];
        }
        return new BytesVector(data, starts, lengths, null, count);
    }

    private long totalLength(long[] prefixes, int[] suffixLengths, int count) {
        long total = 0;
        long length = previousLength;
        for (int i = 0; i < count; i++) {
            check(prefixes[i] >= 0 && prefixes[i] <= length, "a string shares more than the one before it has");
            length = prefixes[i] + suffixLengths[i];
            check(fixedLength == 0 || length == fixedLength, "a value of fixed length has another length");
            total += length;
        }
        return total;
    }
}
