package io.nyala.storage.io;

import java.io.Closeable;
import java.io.IOException;

/** A file that is open in one kind of store. */
sealed interface OpenFile extends Closeable permits DiskFile, HadoopFile {
    /** Reads at least one byte and at most {@code length}, or returns -1 at the file's end. */
    int read(long position, byte[] target, int offset, int length) throws IOException;

    /** Whether the last read was served by this machine. */
    boolean lastReadWasLocal();

    long length() throws IOException;
}
