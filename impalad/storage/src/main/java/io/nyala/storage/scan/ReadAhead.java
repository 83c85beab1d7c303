package io.nyala.storage.scan;

import io.nyala.columns.memory.MemoryAccount;
import io.nyala.metadata.error.ErrorCode;
import io.nyala.metadata.error.NyalaException;
import io.nyala.metadata.filesystem.FileSystemTraits;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * The loads that a scan has started and no scanner has taken. There is one for each scanner, and from an object store
 * as many more as it takes to hide the store's latency, while memory is plentiful. Its scan's lock guards it.
 */
final class ReadAhead {
    private static final int MAX_LOADS = 512;
    private static final long MAX_BYTES = 64L << 20;

    /** What a load is taken to bring until one has ended, unless its range is smaller. */
    private static final long FIRST_GUESS_BYTES = 8L << 20;

    /** What operators that cannot spill may need, and so is never used for going far ahead. */
    private static final long SPARED_BYTES = 96L << 20;

    /** Going far ahead takes no more than one part in this many of the rest. */
    private static final int SHARE_OF_HEADROOM = 8;

    private record Load(CompletableFuture<Optional<LoadedMorsel>> result, long guessedBytes, Allowance allowance) {}

    private final Storage storage;
    private final MemoryAccount memory;
    private final boolean goesFar;
    private final Deque<Load> loads = new ArrayDeque<>();
    private final AtomicLong farBytes = new AtomicLong();
    private volatile long bytesPerLoad;
    private long guessedBytes;

    ReadAhead(Storage storage, List<FileRange> ranges, MemoryAccount memory) {
        this.storage = storage;
        this.memory = memory;
        goesFar = ranges.stream()
                .filter(range -> !(range.format() instanceof FilelessFormat))
                .anyMatch(range -> FileSystemTraits.isObjectStore(range.file().path()));
        long longest =
                ranges.stream().mapToLong(range -> range.bytes().length()).max().orElse(0);
        bytesPerLoad = Math.min(longest, FIRST_GUESS_BYTES);
    }

    boolean isEmpty() {
        return loads.isEmpty();
    }

    /** Any thread may call it. The guess rises at once and sinks slowly. */
    void noteLoaded(long bytes) {
        long before = bytesPerLoad;
        bytesPerLoad = Math.max(bytes, (before + bytes) / 2);
    }

    private long share() {
        return Math.min(MAX_BYTES, (memory.headroom() - SPARED_BYTES) / SHARE_OF_HEADROOM);
    }

    /** Starts one more load, if there is room for it. */
    boolean tryStarting(int scanners, Function<Allowance, Optional<LoadedMorsel>> work) {
        boolean isFar = loads.size() >= scanners;
        long bytes = isFar ? bytesPerLoad : 0;
        boolean hasRoom = isFar
                ? goesFar
                        && loads.size() < MAX_LOADS
                        && guessedBytes + bytes <= share()
                        && storage.hasRoomFarAhead(bytes)
                : memory.headroom() > 0;
        if (hasRoom) {
            Allowance allowance = new Allowance(isFar);
            guessedBytes += bytes;
            loads.addLast(new Load(storage.io().submit(() -> work.apply(allowance)), bytes, allowance));
        }
        return hasRoom;
    }

    /** From an object store one that has ended, if there is any, since a single request may take very long. */
    @Nullable
    CompletableFuture<Optional<LoadedMorsel>> take() {
        Load next = goesFar
                ? loads.stream()
                        .filter(load -> load.result().isDone())
                        .findFirst()
                        .orElse(loads.peekFirst())
                : loads.peekFirst();
        if (next == null) {
            return null;
        }
        loads.remove(next);
        guessedBytes -= next.guessedBytes();
        next.allowance().lift();
        return next.result();
    }

    void discardAll() {
        for (var load = take(); load != null; load = take()) {
            TableScan.discard(load);
        }
    }

    /** Holds a load to the shares of its scan and its daemon, whatever was guessed, until a scanner takes it. */
    final class Allowance implements MemoryAccount {
        private boolean hasRefused;
        private boolean isFar;
        private long claimed;

        Allowance(boolean isFar) {
            this.isFar = isFar;
        }

        @Override
        public synchronized void reserve(long bytes) {
            // The guesses have filled the share, and may have been a little low.
            if (isFar && (farBytes.get() + bytes > 2 * share() || !storage.hasRoomFarAhead(bytes))) {
                noteLoaded(claimed + bytes);
                hasRefused = true;
                throw new NyalaException(ErrorCode.MEMORY_LIMIT_EXCEEDED, "the scan is too far ahead");
            }
            memory.reserve(bytes);
            claim(bytes);
        }

        @Override
        public synchronized void release(long bytes) {
            memory.release(bytes);
            claim(-bytes);
        }

        private void claim(long bytes) {
            if (isFar) {
                claimed += bytes;
                farBytes.addAndGet(bytes);
                storage.countFarAhead(bytes);
            }
        }

        /** Whether a failure for memory says only that the load came too early. */
        synchronized boolean hasRefused() {
            return hasRefused;
        }

        synchronized void lift() {
            claim(-claimed);
            isFar = false;
        }

        @Override
        public long headroom() {
            return memory.headroom();
        }
    }
}
