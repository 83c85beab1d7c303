package io.nyala.storage.io;

import java.io.Closeable;
import java.io.IOException;
import java.util.List;

/** One version of a file in one kind of store. No call gives bytes of another version. */
sealed interface OpenFile extends Closeable permits DiskFile, RemoteFile, NoFile {
    /** Fills them all. When it returns or throws, nothing writes to their arrays any more. */
    void read(List<Transfer> transfers) throws IOException;

    /** Reading through a gap of this size costs less than another request. */
    int maxGap();

    /** Whether these bytes are in the data cache. */
    boolean isCached(ByteRange range);

    /** Whether a request for these bytes would take long, however few they are. */
    boolean isSlow(ByteRange range);
}
