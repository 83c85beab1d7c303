/**
 * The compression codecs of all file formats. Each decompresses one block from array to array, with no copy between.
 */
@NullMarked
package io.nyala.storage.codec;

import org.jspecify.annotations.NullMarked;
