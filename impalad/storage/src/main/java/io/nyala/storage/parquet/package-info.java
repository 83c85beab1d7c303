/**
 * The Parquet reader. Footers and page headers are parsed by parquet-java's Thrift classes, and pages by decoders
 * that write straight into vectors.
 */
@NullMarked
package io.nyala.storage.parquet;

import org.jspecify.annotations.NullMarked;
