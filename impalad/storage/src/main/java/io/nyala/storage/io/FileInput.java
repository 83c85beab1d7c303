package io.nyala.storage.io;

import com.github.benmanes.caffeine.cache.Cache;
import io.nyala.metadata.filesystem.FileErrors;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** An open file. Its calls block, so only I/O threads make them. What it reads lives as long as its buffers. */
public final class FileInput implements AutoCloseable {
    private static final int MAX_MERGED_LENGTH = 8 << 20;

    /** From a slow store, a file up to this size comes whole with a single read, which is seldom the last. */
    private static final int SMALL_FILE_BYTES = 1 << 20;

    /** A footer grows with its file, and a second request for the rest of it costs more than a generous first. */
    private static final int FILE_BYTES_PER_TAIL_BYTE = 512;

    private static final int MIN_TAIL_BYTES = 128 << 10;
    private static final int MAX_TAIL_BYTES = 4 << 20;

    /** Beyond this, the bytes that may prove useless cost more than the requests that would tell. */
    private static final int MAX_EXPECTED_BYTES = 16 << 20;

    private static final int SHARE_OF_HEADROOM = 8;

    private final DataFile file;
    private final OpenFile source;
    private final Buffers buffers;
    private final Cache<FilePart, byte[]> footers;
    private Prefetched prefetched;

    /** A key for some bytes of one version of a file. */
    record FilePart(DataFile file, ByteRange range) {}

    FileInput(DataFile file, OpenFile source, Buffers buffers, Cache<FilePart, byte[]> footers) {
        this.file = file;
        this.source = source;
        this.buffers = buffers;
        this.footers = footers;
        prefetched = new Prefetched(buffers.sibling());
    }

    public DataFile file() {
        return file;
    }

    public Buffers buffers() {
        return buffers;
    }

    /** Whether each read is a request, so that few large ones do best. */
    public boolean isRemote() {
        return source instanceof RemoteFile;
    }

    /** The whole file, if it was small enough to come in one request. The caller then has to close it. */
    public Optional<Prefetched> takeWhole() {
        Optional<Prefetched> whole =
                Optional.of(prefetched).filter(held -> held.holds(new ByteRange(0, file.length())));
        whole.ifPresent(_ -> prefetched = new Prefetched(buffers.sibling()));
        return whole;
    }

    /** Takes over what an earlier input of the same file has fetched. */
    public void adopt(Prefetched earlier) {
        prefetched.close();
        prefetched = earlier;
    }

    /**
     * Says which ranges a series of reads may come to. A slow store is asked for them all at once, if they are small.
     * Ranges that lie outside the file are passed over.
     */
    public void expect(Supplier<Stream<ByteRange>> ranges) {
        if (source.isSlow(new ByteRange(0, file.length()))) {
            List<ByteRange> slow = ranges.get()
                    .filter(range -> range.length() > 0 && range.liesWithin(file.length()))
                    .filter(range -> !prefetched.holds(range) && source.isSlow(range))
                    .toList();
            List<ByteRange> merged = merge(slow);
            long bytes = merged.stream().mapToLong(ByteRange::length).sum();
            // They are held twice for a moment, and several loads may decide at once.
            if (bytes > 0 && bytes <= MAX_EXPECTED_BYTES && bytes < buffers.headroom() / SHARE_OF_HEADROOM) {
                onSource(() -> prefetched.fetch(source, merged));
            }
        }
    }

    /** The last {@code length} bytes, or all of a shorter file. */
    public Bytes readTail(long length) {
        ByteRange wanted = tail(length);
        if (file.length() > SMALL_FILE_BYTES && !prefetched.holds(wanted)) {
            long likely = Math.clamp(file.length() / FILE_BYTES_PER_TAIL_BYTE, MIN_TAIL_BYTES, MAX_TAIL_BYTES);
            expect(() -> Stream.of(tail(Math.max(length, likely))));
        }
        return read(wanted);
    }

    private ByteRange tail(long length) {
        long available = Math.min(length, file.length());
        return new ByteRange(file.length() - available, available);
    }

    /** For the footer of a part of the file, which says what else to read. Those of a slow store are kept. */
    public Bytes readInnerFooter(ByteRange range) {
        checkBounds(range);
        FilePart key = new FilePart(file, range);
        byte[] kept = source.isSlow(range) ? footers.getIfPresent(key) : null;
        if (kept != null) {
            return new Bytes(kept, 0, kept.length - Buffers.PADDING);
        }
        Bytes bytes = read(range);
        if (source.isSlow(range)) {
            footers.put(key, Arrays.copyOf(bytes.array(), bytes.length() + Buffers.PADDING));
        }
        return bytes;
    }

    public Bytes read(ByteRange range) {
        checkBounds(range);
        if (range.length() == 0) {
            return Bytes.EMPTY;
        }
        byte[] array = buffers.take(range.length());
        read(range.offset(), array, 0, (int) range.length());
        return new Bytes(array, 0, (int) range.length());
    }

    /** Into an array of the caller's. */
    public void read(long position, byte[] target, int offset, int length) {
        ByteRange range = new ByteRange(position, length);
        checkBounds(range);
        if (file.length() <= SMALL_FILE_BYTES && !prefetched.holds(range) && source.isSlow(range)) {
            expect(() -> Stream.of(new ByteRange(0, file.length())));
        }
        fill(List.of(new Transfer(position, target, offset, length)));
    }

    /** The bytes of each range, in the order given. Ranges that lie close together are read as one. */
    public List<Bytes> read(List<ByteRange> ranges) {
        ranges.forEach(this::checkBounds);
        Map<Boolean, List<ByteRange>> byPresence =
                ranges.stream().filter(range -> range.length() > 0).collect(Collectors.partitioningBy(this::isAtHand));
        Map<ByteRange, Bytes> found = new HashMap<>();
        List<Transfer> transfers = new ArrayList<>();
        byPresence.forEach((isAtHand, some) -> {
            TreeMap<Long, Transfer> byStart = new TreeMap<>();
            for (ByteRange merged : isAtHand ? merge(some, 0) : merge(some)) {
                byStart.put(merged.offset(), new Transfer(merged.offset(), buffers.take(merged.length()), 0, (int)
                        merged.length()));
            }
            for (ByteRange range : some) {
                Transfer part = Objects.requireNonNull(byStart.floorEntry(range.offset()))
                        .getValue()
                        .between(range.offset(), range.end());
                found.put(range, new Bytes(part.array(), part.offset(), part.length()));
            }
            transfers.addAll(byStart.values());
        });
        fill(transfers);
        return ranges.stream()
                .map(range -> found.getOrDefault(range, Bytes.EMPTY))
                .toList();
    }

    /** The gap between two such ranges may not be. */
    private boolean isAtHand(ByteRange range) {
        return prefetched.holds(range) || source.isCached(range);
    }

    private List<ByteRange> merge(List<ByteRange> ranges) {
        return merge(ranges, source.maxGap());
    }

    /** In order and without overlap. Each of the given ranges lies in one of them. */
    private static List<ByteRange> merge(List<ByteRange> ranges, int maxGap) {
        List<ByteRange> merged = new ArrayList<>();
        for (ByteRange range : ranges.stream()
                .sorted(Comparator.comparingLong(ByteRange::offset))
                .toList()) {
            ByteRange last = merged.isEmpty() ? null : merged.getLast();
            if (last != null
                    && (range.offset() < last.end()
                            || (range.offset() - last.end() <= maxGap
                                    && range.end() - last.offset() <= MAX_MERGED_LENGTH))) {
                merged.set(
                        merged.size() - 1,
                        new ByteRange(last.offset(), Math.max(last.end(), range.end()) - last.offset()));
            } else {
                merged.add(range);
            }
        }
        return merged;
    }

    private void checkBounds(ByteRange range) {
        if (!range.liesWithin(file.length())) {
            throw new CorruptDataException("it refers to %d bytes at offset %d, but has only %d bytes"
                    .formatted(range.length(), range.offset(), file.length()));
        }
    }

    private void fill(List<Transfer> transfers) {
        List<Transfer> missing = new ArrayList<>(transfers);
        missing.removeIf(transfer -> transfer.length() == 0 || prefetched.copyTo(transfer));

        if (!missing.isEmpty()) {
            onSource(() -> source.read(missing));
        }
    }

    private interface Step {
        void run() throws IOException;
    }

    private void onSource(Step step) {
        try {
            step.run();
        } catch (IOException e) {
            throw FileErrors.translate("read", file.path(), e);
        }
    }

    @Override
    public void close() {
        prefetched.close();
        onSource(source::close);
    }
}
