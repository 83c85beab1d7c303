package io.nyala.storage.io;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Path;

/** A file of the operating system. It is not mapped, since a mapped file that shrinks faults its reader. */
final class DiskFile implements OpenFile {
    /** The JDK reads into the heap through a native buffer of the read's size, which should stay in the L2 cache. */
    private static final int MAX_READ = 256 * 1024;

    private final FileChannel channel;

    DiskFile(Path path) throws IOException {
        channel = FileChannel.open(path);
    }

    @Override
    public int read(long position, byte[] target, int offset, int length) throws IOException {
        return channel.read(ByteBuffer.wrap(target, offset, Math.min(length, MAX_READ)), position);
    }

    @Override
    public boolean lastReadWasLocal() {
        return true;
    }

    @Override
    public long length() throws IOException {
        return channel.size();
    }

    @Override
    public void close() throws IOException {
        channel.close();
    }
}
