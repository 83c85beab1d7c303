/**
 * Reads ORC files. The generated classes of orc-format parse the footers and indexes; the data streams are decoded
 * here, straight into vectors that are reused from batch to batch.
 */
@NullMarked
package io.nyala.storage.orc;

import org.jspecify.annotations.NullMarked;
