/**
 * The form in which batches cross the network: each column's arrays as raw little-endian bytes.
 */
@NullMarked
package io.nyala.columns.wire;

import org.jspecify.annotations.NullMarked;
