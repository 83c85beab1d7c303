package io.nyala.storage.scan;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import io.nyala.columns.memory.MemoryAccount;
import io.nyala.metadata.filesystem.FileSystems;
import io.nyala.storage.format.FileFooter;
import io.nyala.storage.format.FileFormat;
import io.nyala.storage.io.DataFile;
import io.nyala.storage.io.IoManager;
import io.nyala.storage.io.IoSettings;
import java.net.InetAddress;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Supplier;

/** What all scans of a daemon share: the I/O manager and the cache of footers. Any thread may call it. */
public final class Storage {
    private static final long MAX_FOOTER_BYTES = Runtime.getRuntime().maxMemory() / 32;

    private static final long MAX_FAR_AHEAD_BYTES = Runtime.getRuntime().maxMemory() / 8;

    private record FooterKey(DataFile file, FileFormat format) {}

    private final IoManager io;
    private final Cache<FooterKey, FileFooter> footers = Caffeine.newBuilder()
            .maximumWeight(MAX_FOOTER_BYTES)
            .weigher((FooterKey _, FileFooter footer) -> Math.clamp(footer.retainedBytes(), 1024, Integer.MAX_VALUE))
            .executor(Runnable::run)
            .recordStats()
            .build();

    /** Of the morsels that all scans have read far ahead. */
    private final AtomicLong farAheadBytes = new AtomicLong();

    /** Bytes that come from a DataNode at {@code ownAddress} count as local. */
    public Storage(FileSystems fileSystems, InetAddress ownAddress, IoSettings settings) {
        io = new IoManager(fileSystems, ownAddress, settings);
    }

    public Storage(FileSystems fileSystems, InetAddress ownAddress) {
        this(fileSystems, ownAddress, IoSettings.DEFAULT);
    }

    /** Nothing is read until a scanner asks for rows. Several threads reserve from {@code memory} at once. */
    public TableScan scan(ScanSpec spec, List<FileRange> ranges, MemoryAccount memory) {
        return new TableScan(this, spec, ranges, memory);
    }

    public IoManager io() {
        return io;
    }

    public long footerHits() {
        return footers.stats().hitCount();
    }

    public long footerMisses() {
        return footers.stats().missCount();
    }

    boolean hasRoomFarAhead(long bytes) {
        return farAheadBytes.get() + bytes <= MAX_FAR_AHEAD_BYTES;
    }

    void countFarAhead(long change) {
        farAheadBytes.addAndGet(change);
    }

    /** Blocks. The file is checked even if its footer is cached, since the footer alone may answer a query. */
    FileFooter footer(DataFile file, FileFormat format, Supplier<FileFooter> reader) {
        io.checkUnchanged(file);
        FooterKey key = new FooterKey(file, format);
        FileFooter footer = footers.getIfPresent(key);
        if (footer == null) {
            // Not loaded inside the cache, where one query's slow read would hold up other queries.
            footer = reader.get();
            footers.put(key, footer);
        }
        return footer;
    }
}
