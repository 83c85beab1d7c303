/**
 * The plan node that writes a table's files. Its sinks sort rows into a bounded buffer for each partition, and its
 * sources empty those buffers into files, each into one at a time, and put out a row for every file.
 */
@NullMarked
package io.nyala.exec.write;

import org.jspecify.annotations.NullMarked;
