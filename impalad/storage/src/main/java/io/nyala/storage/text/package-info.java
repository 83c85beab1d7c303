/**
 * The reader of delimited text. A file is cut into pieces of a fixed size, each of which owns the lines that start in
 * it. A batch of lines is split at a time, and a column is parsed only for the rows that the scan still wants.
 */
@NullMarked
package io.nyala.storage.text;

import org.jspecify.annotations.NullMarked;
