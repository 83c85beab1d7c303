package io.nyala.storage.io;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.List;

/** A file of the operating system. It is not mapped, since a mapped file that shrinks faults its reader. */
final class DiskFile implements OpenFile {
    /** The JDK reads into the heap through a native buffer of the read's size, which should stay in the L2 cache. */
    static final int MAX_READ = 256 * 1024;

    private static final int MAX_GAP = 8 * 1024;

    private final DataFile file;
    private final Path path;
    private final IoCounters counters;
    private final FileChannel channel;

    DiskFile(DataFile file, Path path, IoCounters counters) throws IOException {
        this.file = file;
        this.path = path;
        this.counters = counters;
        channel = FileChannel.open(path);
    }

    static void checkUnchanged(DataFile file, Path path) throws IOException {
        BasicFileAttributes found = Files.readAttributes(path, BasicFileAttributes.class);
        file.checkIs(found.size(), found.lastModifiedTime().toMillis() == file.modificationTime());
    }

    /** Returns false if the file ends first. */
    static boolean fill(FileChannel channel, long position, byte[] array, int offset, int length) throws IOException {
        for (int done = 0; done < length; ) {
            int count = channel.read(
                    ByteBuffer.wrap(array, offset + done, Math.min(length - done, MAX_READ)), position + done);
            if (count < 0) {
                return false;
            }
            done += count;
        }
        return true;
    }

    @Override
    public void read(List<Transfer> transfers) throws IOException {
        for (Transfer transfer : transfers) {
            if (!fill(channel, transfer.position(), transfer.array(), transfer.offset(), transfer.length())) {
                throw file.endsEarly();
            }
            counters.add(transfer.length(), /* local= */ true);
        }
        // Afterwards, since a writer may change a local file in place.
        checkUnchanged(file, path);
    }

    @Override
    public int maxGap() {
        return MAX_GAP;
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
    public void close() throws IOException {
        channel.close();
    }
}
