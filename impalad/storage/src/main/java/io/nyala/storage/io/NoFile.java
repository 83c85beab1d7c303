package io.nyala.storage.io;

import java.util.List;

/** Stands in where rows come from a server, and not from bytes that Nyala reads. */
final class NoFile implements OpenFile {
    @Override
    public void read(List<Transfer> transfers) {
        throw new IllegalStateException("there is no file to read");
    }

    @Override
    public int maxGap() {
        return 0;
    }

    @Override
    public boolean isCached(ByteRange range) {
        return false;
    }

    @Override
    public boolean isSlow(ByteRange range) {
        return false;
    }

    @Override
    public void close() {}
}
