package io.nyala.storage.parquet;

import io.nyala.columns.Batch;
import io.nyala.columns.BytesVector;
import io.nyala.columns.FlatVector;
import io.nyala.columns.LongVector;
import io.nyala.storage.io.Bytes;

/**
 * Decodes a page's values as they are stored: a number's bits into a {@link LongVector}, and anything else into a
 * {@link BytesVector} whose array is padded. The vector uses the arrays of a {@link Scratch}, and has no NULL.
 */
interface ValueDecoder {
    static ValueDecoder plain(Leaf leaf, Bytes data, Scratch scratch) {
        return switch (leaf.physicalType()) {
            case BOOLEAN -> new BooleanDecoder(RleDecoder.ofBits(data), scratch);
            case INT32, INT64, FLOAT, DOUBLE -> new PlainNumberDecoder(data, leaf.width(), scratch);
            case INT96, FIXED_LEN_BYTE_ARRAY -> new PlainFixedDecoder(data, leaf.width(), scratch);
            case BYTE_ARRAY -> new PlainBytesDecoder(data, scratch);
        };
    }

    FlatVector read(int count);

    /** Moves past {@code count} values, and returns those at {@code positions}, which rise. */
    default FlatVector read(int count, int[] positions, int selected) {
        FlatVector all = read(count);
        if (all instanceof BytesVector(byte[] data, int[] starts, int[] lengths, var _, var _)) {
            for (int i = 0; i < selected; i++) {
                starts[i] = starts[positions[i]];
                lengths[i] = lengths[positions[i]];
            }
            return new BytesVector(data, starts, lengths, null, selected);
        }
        long[] values = ((LongVector) all).values();
        for (int i = 0; i < selected; i++) {
            values[i] = values[positions[i]];
        }
        return new LongVector(values, null, selected);
    }

    default void skip(int count) {
        for (int left = count; left > 0; left -= Batch.DEFAULT_SIZE) {
            read(Math.min(left, Batch.DEFAULT_SIZE));
        }
    }
}
