package io.nyala.storage.parquet;

import io.nyala.storage.io.Bytes;
import org.apache.parquet.format.Encoding;
import org.jspecify.annotations.Nullable;

/**
 * A data page of either version, decompressed.
 *
 * @param size its entries: one for each row, unless the leaf is repeated
 * @param repetitions for each entry, the depth of the list that it adds to; null if the leaf is in no list
 * @param definitions for each entry, how much of the path to the leaf exists; null if all of it is required
 * @param values those of the entries whose whole path exists
 */
record DataPage(
        int size,
        @Nullable RleDecoder repetitions,
        @Nullable RleDecoder definitions,
        Encoding encoding,
        Bytes values) {}
