package io.nyala.storage.scan;

import io.nyala.columns.memory.MemoryAccount;
import io.nyala.metadata.error.ErrorCode;
import io.nyala.metadata.error.NyalaException;
import io.nyala.storage.format.FileFooter;
import io.nyala.storage.format.FileFormat;
import io.nyala.storage.format.ScanFiles;
import io.nyala.storage.io.Buffers;
import io.nyala.storage.io.DataFile;
import io.nyala.storage.io.FileInput;
import io.nyala.storage.io.IoCounters;
import io.nyala.storage.io.Prefetched;
import io.nyala.storage.io.Reader;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;

/** The files of one scan, and the memory that their formats hold until it ends. Any thread may call it. */
final class OpenedFiles implements ScanFiles, MemoryAccount, AutoCloseable {
    private final Storage storage;
    private final MemoryAccount account;
    private final Reader reader;

    /** Small files that came whole with their footers, until their rows are loaded. */
    private final Map<DataFile, Prefetched> wholeFiles = new HashMap<>();

    /** A format may read the footers of other files too. */
    private final Set<DataFile> toBeLoaded = new HashSet<>();

    private long reserved;
    private volatile boolean closed;

    OpenedFiles(Storage storage, MemoryAccount account, IoCounters counters) {
        this.storage = storage;
        this.account = account;
        reader = new Reader(counters, () -> closed);
    }

    @Override
    public FileFooter footer(DataFile file, FileFormat format) {
        try {
            return storage.footer(file, format, () -> readFooter(file, format));
        } catch (RuntimeException e) {
            throw ScanErrors.inFile(FileRange.whole(file, format), e);
        }
    }

    private FileFooter readFooter(DataFile file, FileFormat format) {
        try (Buffers buffers = storage.io().newBuffers(account);
                FileInput input = open(file, buffers)) {
            FileFooter footer = format.readFooter(input);
            input.takeWhole().ifPresent(whole -> keep(file, whole));
            return footer;
        }
    }

    private synchronized void keep(DataFile file, Prefetched whole) {
        if (closed || !toBeLoaded.remove(file) || wholeFiles.putIfAbsent(file, whole) != null) {
            whole.close();
        }
    }

    synchronized void willLoad(DataFile file) {
        toBeLoaded.add(file);
    }

    private synchronized Optional<Prefetched> takeWhole(DataFile file) {

        return Optional.ofNullable(wholeFiles.remove(file));
    }

    /** Frees what was fetched of a file whose rows will not be loaded. */
    void passOver(DataFile file) {
        takeWhole(file).ifPresent(Prefetched::close);
    }

    FileInput open(DataFile file, Buffers buffers) {
        FileInput input = storage.io().open(file, buffers, reader);
        takeWhole(file).ifPresent(input::adopt);
        return input;
    }

    @Override
    public void read(DataFile file, FileFormat format, Consumer<FileInput> work) {
        try (Buffers buffers = storage.io().newBuffers(account);
                FileInput input = open(file, buffers)) {
            work.accept(input);
        } catch (RuntimeException e) {
            throw ScanErrors.inFile(FileRange.whole(file, format), e);
        }
    }

    @Override
    public MemoryAccount memory() {
        return this;
    }

    /** Fails once the scan has ended, which stops a load that is still under way. */
    @Override
    public synchronized void reserve(long bytes) {
        if (closed) {
            throw new NyalaException(ErrorCode.CANCELLED, "the scan has ended");
        }
        account.reserve(bytes);
        reserved += bytes;
    }

    @Override
    public synchronized void release(long bytes) {
        if (!closed) {
            account.release(bytes);
            reserved -= bytes;
        }
    }

    @Override
    public synchronized void close() {
        release(reserved);
        closed = true;
        wholeFiles.values().forEach(Prefetched::close);
        wholeFiles.clear();
    }
}
