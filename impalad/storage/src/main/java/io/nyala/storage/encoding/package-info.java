/**
 * Decoding kernels that several file formats share. They use the Vector API where the processor's vectors are wide
 * enough.
 */
@NullMarked
package io.nyala.storage.encoding;

import org.jspecify.annotations.NullMarked;
