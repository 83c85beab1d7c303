/**
 * Decoding kernels that belong to no one file format. They use the Vector API where the processor's vectors are wide
 * enough.
 */
@NullMarked
package io.nyala.storage.encoding;

import org.jspecify.annotations.NullMarked;
