package io.nyala.exec.spill;

import io.nyala.columns.memory.MemoryTracker;
import io.nyala.metadata.error.ErrorCode;
import io.nyala.metadata.error.NyalaException;
import java.io.IOException;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ThreadLocalRandom;
import org.jspecify.annotations.Nullable;

/** The scratch files of one query on one host. They take turns among the directories. Any thread may call it. */
public final class ScratchFiles implements AutoCloseable {
    /** Space comes back a file at a time, and each file is an open descriptor. */
    private static final long FILE_BYTES = 128 << 20;

    private final List<ScratchDirectory> directories;
    private final long limit;
    private final Set<ScratchFile> open = new HashSet<>();
    private @Nullable ScratchFile current;
    private int directory;
    private long bytes;
    private boolean closed;

    /** @param limit the option SCRATCH_LIMIT */
    public ScratchFiles(List<ScratchDirectory> directories, long limit) {
        this.directories = List.copyOf(directories);
        this.limit = limit;
        directory = directories.isEmpty() ? 0 : ThreadLocalRandom.current().nextInt(directories.size());
    }

    /** For rows that must stay in memory. */
    public static ScratchFiles none() {
        return new ScratchFiles(List.of(), 0);
    }

    public boolean isUsable() {
        return !directories.isEmpty() && limit > 0;
    }

    /** If a directory is full or broken, the next is tried. */
    synchronized ScratchFile.Extent write(List<byte[]> records) {
        if (closed) {
            throw new NyalaException(ErrorCode.CANCELLED, "the query has ended");
        }
        long size = records.stream().mapToLong(record -> record.length).sum();
        if (size > limit - bytes) {
            throw new NyalaException(
                    ErrorCode.SCRATCH_LIMIT_EXCEEDED,
                    "the query needs more than its SCRATCH_LIMIT of " + MemoryTracker.format(limit) + " on one host");
        }
        if (current != null && current.length() >= FILE_BYTES) {
            current = null;
        }
        Set<String> failures = new LinkedHashSet<>();
        for (int attempts = directories.size() + (current == null ? 0 : 1); attempts > 0; attempts--) {
            try {
                ScratchFile.Extent extent = currentFile().append(records);
                bytes += size;
                return extent;
            } catch (IOException e) {
                failures.add(directories.get(directory) + ": " + e.getMessage());
                ScratchFile failed = current;
                current = null;
                if (failed != null) {
                    closeIfUnused(failed);
                }
            }
        }
        throw new NyalaException(ErrorCode.SCRATCH_FAILED, "cannot spill to " + String.join(", or to ", failures));
    }

    private ScratchFile currentFile() throws IOException {
        if (current == null) {
            directory = (directory + 1) % directories.size();
            current = new ScratchFile(directories.get(directory));
            open.add(current);
        }
        return current;
    }

    synchronized void free(ScratchFile.Extent extent) {
        extent.file().freeExtent();
        closeIfUnused(extent.file());
    }

    private void closeIfUnused(ScratchFile file) {
        if (file.isUnused() && open.remove(file)) {
            bytes -= file.length();
            file.close();
            current = file.equals(current) ? null : current;
        }
    }

    @Override
    public synchronized void close() {
        closed = true;
        open.forEach(ScratchFile::close);
        open.clear();
    }
}
