package io.nyala.storage.parquet;

import io.nyala.storage.io.Bytes;
import org.apache.parquet.format.Encoding;
import org.jspecify.annotations.Nullable;

/**
 * A data page of either version, decompressed.
 *
 * @param levels for each row 1 if it has a value and 0 if it is NULL; null if the column is required
 * @param values those of the rows that are not NULL
 */
record DataPage(int rowCount, @Nullable RleDecoder levels, Encoding encoding, Bytes values) {}
