/**
 * Reads byte ranges of files into pooled buffers that count against a memory limit. Calls that wait for a store run
 * on the I/O manager's virtual threads, never on a query's workers.
 */
@NullMarked
package io.nyala.storage.io;

import org.jspecify.annotations.NullMarked;
