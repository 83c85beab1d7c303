/**
 * The plan node that writes a table's files. Its sinks sort rows into a bounded buffer for each partition, and its
 * sources empty those buffers into files, each into one at a time, and put out a row for every file. The node
 * that changes a source's table queues rows for the source's writers instead, and puts out their receipts.
 */
@NullMarked
package io.nyala.exec.write;

import org.jspecify.annotations.NullMarked;
