package io.nyala.storage.io;

import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.WRITE;

import com.google.common.collect.Range;
import com.google.common.collect.RangeMap;
import com.google.common.collect.TreeRangeMap;
import io.nyala.storage.io.CacheSegment.Entry;
import java.io.IOException;
import java.nio.channels.ClosedChannelException;
import java.nio.channels.FileChannel;
import java.nio.channels.OverlappingFileLockException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.Stream;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * One directory of the data cache: a log of segments, of which the oldest goes when the quota is reached. Bytes that
 * are read shortly before that are written again, so what is in use stays. Its lock is not held during reads and writes.
 */
final class CacheDirectory {
    static final int HEAP_BYTES_PER_ENTRY = 400;

    private static final Logger log = LoggerFactory.getLogger(CacheDirectory.class);
    private static final String SUFFIX = ".segment";
    private static final int MIN_SEGMENTS = 16;
    private static final long MAX_SEGMENT_BYTES = 1L << 30;

    /** A segment, with what the lock guards of it. */
    private static final class Filling {
        final CacheSegment segment;
        final List<Entry> entries = new ArrayList<>();
        long bytes;

        Filling(CacheSegment segment) {
            this.segment = segment;
        }
    }

    private final Path directory;
    private final long quota;
    private final long maxEntries;
    private final long segmentBytes;
    private final FileChannel lock;
    private final Deque<Filling> segments = new ArrayDeque<>();
    private final Map<UUID, RangeMap<Long, Entry>> index = new HashMap<>();
    private long usedBytes;
    private long entryCount;
    private long nextNumber;
    private boolean lastIsWritable;
    private boolean hasWarned;

    CacheDirectory(Path directory, long quota, long maxEntries, boolean keepsContents) throws IOException {
        this.directory = directory;
        this.quota = quota;
        this.maxEntries = maxEntries;
        segmentBytes = Math.min(quota / MIN_SEGMENTS, MAX_SEGMENT_BYTES);
        Files.createDirectories(directory);
        // It holds the contents of tables.
        Files.setPosixFilePermissions(directory, PosixFilePermissions.fromString("rwx------"));
        lock = FileChannel.open(directory.resolve("lock"), CREATE, WRITE);
        try {
            claim();
            takeOver(keepsContents);
        } catch (IOException e) {
            close();
            throw e;
        }
    }

    private void claim() throws IOException {
        try {
            if (lock.tryLock() != null) {
                return;
            }
        } catch (OverlappingFileLockException _) {
            // It was named twice.
        }
        throw new IOException(directory + " is in use as a data cache already");
    }

    private synchronized void takeOver(boolean keepsContents) throws IOException {
        List<Path> found;
        try (Stream<Path> files = Files.list(directory)) {
            found = files.filter(file -> file.getFileName().toString().matches("\\d{18}\\" + SUFFIX))
                    .sorted()
                    .toList();
        }
        for (Path file : found) {
            if (!keepsContents) {
                Files.delete(file);
                continue;
            }
            long number = Long.parseLong(file.getFileName().toString().replace(SUFFIX, ""));
            Filling old = new Filling(new CacheSegment(file, number));
            segments.addLast(old);
            old.bytes = old.segment.size();
            usedBytes += old.bytes;
            old.entries.addAll(old.segment.findEntries());
            old.entries.forEach(this::publish);
            entryCount += old.entries.size();
            nextNumber = number + 1;
            makeRoom(0);
        }
    }

    synchronized long usedBytes() {
        return usedBytes;
    }

    synchronized boolean holds(UUID key, ByteRange range) {
        long reached = range.offset();
        for (Piece piece : piecesOf(key, range.offset(), range.end())) {
            reached = piece.from() == reached ? piece.to() : reached;
        }
        return reached == range.end();
    }

    private record Piece(Entry entry, long from, long to, boolean isAboutToGo) {}

    private synchronized List<Piece> piecesOf(UUID key, long from, long to) {
        RangeMap<Long, Entry> ranges = index.get(key);
        if (ranges == null) {
            return List.of();
        }
        boolean isFull = usedBytes + 2 * segmentBytes > quota || entryCount + maxEntries / MIN_SEGMENTS > maxEntries;
        long goingSoon = isFull ? segments.getFirst().segment.number + segments.size() / 4 : -1;
        List<Piece> pieces = new ArrayList<>();
        ranges.subRangeMap(Range.closedOpen(from, to))
                .asMapOfRanges()
                .forEach((range, entry) -> pieces.add(new Piece(
                        entry, range.lowerEndpoint(), range.upperEndpoint(), entry.segment().number < goingSoon)));
        return pieces;
    }

    /** Fills what it can from both ends, and returns the rest. One request fetches that faster than several its holes. */
    Transfer read(UUID key, Transfer wanted) {
        Deque<Piece> pieces = new ArrayDeque<>(piecesOf(key, wanted.position(), wanted.end()));
        long from = wanted.position();
        long to = wanted.end();
        while (!pieces.isEmpty() && pieces.getFirst().from() == from && copy(pieces.getFirst(), wanted)) {
            from = pieces.removeFirst().to();
        }
        while (!pieces.isEmpty() && pieces.getLast().to() == to && copy(pieces.getLast(), wanted)) {
            to = pieces.removeLast().from();
        }
        return wanted.between(from, to);
    }

    private boolean copy(Piece piece, Transfer wanted) {
        Entry entry = piece.entry();
        Transfer part = wanted.between(piece.from(), piece.to());
        try {
            entry.segment().read(entry, part);
        } catch (IOException e) {
            forget(entry);
            warn(e);
            return false;
        }
        if (piece.isAboutToGo()) {
            write(entry.key(), part);
        }
        return true;
    }

    void write(UUID key, Transfer bytes) {
        try {
            for (long from = bytes.position(); from < bytes.end(); from += segmentBytes) {
                Transfer part = bytes.between(from, Math.min(bytes.end(), from + segmentBytes));
                Entry entry = allot(key, part);
                entry.segment().write(entry, part);
                publish(entry);
            }
        } catch (IOException e) {
            warn(e);
        }
    }

    private synchronized Entry allot(UUID key, Transfer part) throws IOException {
        long bytes = CacheSegment.storedBytes(part.length());
        makeRoom(bytes);
        if (!lastIsWritable
                || segments.isEmpty()
                || segments.getLast().bytes >= segmentBytes
                || segments.getLast().entries.size() > maxEntries / MIN_SEGMENTS) {
            Path file = directory.resolve("%018d%s".formatted(nextNumber, SUFFIX));
            segments.addLast(new Filling(new CacheSegment(file, nextNumber)));
            nextNumber++;
            lastIsWritable = true;
        }
        Filling last = segments.getLast();
        Entry entry = new Entry(last.segment, last.bytes, key, part.position(), part.length());
        last.entries.add(entry);
        last.bytes += bytes;
        usedBytes += bytes;
        entryCount++;
        return entry;
    }

    private void makeRoom(long bytes) throws IOException {
        while (!segments.isEmpty() && (usedBytes + bytes > quota || entryCount >= maxEntries)) {
            Filling oldest = segments.removeFirst();
            oldest.entries.forEach(this::forget);
            usedBytes -= oldest.bytes;
            entryCount -= oldest.entries.size();
            oldest.segment.delete();
        }
    }

    /** Its segment may have gone while it was written. */
    private synchronized void publish(Entry entry) {
        if (!segments.isEmpty() && entry.segment().number >= segments.getFirst().segment.number) {
            index.computeIfAbsent(entry.key(), _ -> TreeRangeMap.create()).put(rangeOf(entry), entry);
        }
    }

    /** Later entries that cover some of its bytes stay. */
    private synchronized void forget(Entry entry) {
        RangeMap<Long, Entry> ranges = index.get(entry.key());
        if (ranges != null) {
            Map.copyOf(ranges.subRangeMap(rangeOf(entry)).asMapOfRanges()).forEach((range, holder) -> {
                if (holder.equals(entry)) {
                    ranges.remove(range);
                }
            });
            if (ranges.asMapOfRanges().isEmpty()) {
                index.remove(entry.key());
            }
        }
    }

    private static Range<Long> rangeOf(Entry entry) {
        return Range.closedOpen(entry.position(), entry.end());
    }

    /** Once, since a full or failing disk would fill the log. A closed segment has merely been evicted. */
    private synchronized void warn(IOException failure) {
        if (!hasWarned && !(failure instanceof ClosedChannelException)) {
            hasWarned = true;
            log.warn(
                    "The data cache in {} has a fault, and the store is read instead: {}",
                    directory,
                    failure.toString());
        }
    }

    synchronized void close() {
        try (FileChannel _ = lock) {
            for (Filling filling : segments) {
                filling.segment.close();
            }
        } catch (IOException e) {
            warn(e);
        }
    }
}
