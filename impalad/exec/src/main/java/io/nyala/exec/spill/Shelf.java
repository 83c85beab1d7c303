package io.nyala.exec.spill;

import io.nyala.columns.Batch;
import io.nyala.columns.memory.MemoryTracker;
import io.nyala.columns.memory.Reclaimable;
import io.nyala.metadata.error.ErrorCode;
import io.nyala.metadata.error.NyalaException;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.Set;
import java.util.function.LongConsumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The stored batches of one plan node, of which the oldest go to a disk first. Any thread may call it. */
public final class Shelf {
    /** A batch's objects, so that one without columns costs something too. */
    static final int BYTES_PER_BATCH = 256;

    /** An operator's thread may always hold this much, or it could not work at all. */
    private static final long MIN_WORKING_BYTES = 2 << 20;

    private static final long MAX_WORKING_BYTES = 256 << 20;
    private static final int[] NO_CUTS = {};

    private final MemoryTracker parent;
    private final ScratchFiles scratch;
    private final boolean forced;
    private final LongConsumer onSpill;
    private final Set<StoredBatch> inMemory = new LinkedHashSet<>();
    private final Set<StoredBatch> onDisk = new HashSet<>();
    private @Nullable MemoryTracker memory;
    private boolean discarded;

    /**
     * It is emptied when {@code parent} closes.
     *
     * @param forced whether to act as if there were no memory to spare
     * @param onSpill told the bytes that are written
     */
    public Shelf(MemoryTracker parent, ScratchFiles scratch, boolean forced, LongConsumer onSpill) {
        this.parent = parent;
        this.scratch = scratch;
        this.forced = forced && scratch.isUsable();
        this.onSpill = onSpill;
    }

    public boolean canSpill() {
        return scratch.isUsable();
    }

    public boolean isForced() {
        return forced;
    }

    /** Whether an operator may take so much more into its own hands. If nothing can spill, it may as well try. */
    public boolean hasRoomFor(long bytes) {
        return !forced && (bytes <= MIN_WORKING_BYTES || !scratch.isUsable() || bytes <= parent.headroom());
    }

    /** How much each of some threads should plan to work on at a time. */
    public long workingBytes(int threads) {
        return forced ? 1 : Math.clamp(parent.headroom() / 2 / threads, MIN_WORKING_BYTES, MAX_WORKING_BYTES);
    }

    /** Takes at least one row, in flat vectors that nobody writes again. */
    public StoredBatch store(Batch rows) {
        return store(rows, NO_CUTS);
    }

    /** The same for rows that will be read in parts, which start at the ascending {@code cuts}. */
    public StoredBatch store(Batch rows, int[] cuts) {
        StoredBatch stored = new StoredBatch(this, rows, cuts);
        boolean fits = !forced && tryReserve(stored.bytes());
        synchronized (this) {
            if (discarded) {
                throw new NyalaException(ErrorCode.CANCELLED, "the query has ended");
            }
            if (fits) {
                inMemory.add(stored);
            } else {
                // Its tracker must exist, to say when the files can go.
                var _ = memory();
                write(stored, rows);
            }
        }
        return stored;
    }

    private boolean tryReserve(long bytes) {
        try {
            memory().reserve(bytes);
            return true;
        } catch (NyalaException e) {
            if (e.code() == ErrorCode.MEMORY_LIMIT_EXCEEDED && scratch.isUsable()) {
                return false;
            }
            throw e;
        }
    }

    private synchronized MemoryTracker memory() {
        if (memory == null) {
            String name = "rows that wait";
            memory = scratch.isUsable()
                    ? parent.reclaimableChild(name, new Spiller())
                    : parent.child(name + " and cannot spill");
        }
        return memory;
    }

    private void write(StoredBatch stored, Batch rows) {
        StoredBatch.OnDisk written = stored.write(rows, scratch);
        stored.place = written;
        onDisk.add(stored);
        onSpill.accept(written.extent().bytes());
    }

    synchronized void remove(StoredBatch stored) {
        if (inMemory.remove(stored)) {
            memory().release(stored.bytes());
        } else if (onDisk.remove(stored) && stored.place instanceof StoredBatch.OnDisk written) {
            scratch.free(written.extent());
        }
        stored.place = new StoredBatch.Gone();
    }

    private final class Spiller implements Reclaimable {
        @Override
        public void reclaim(long bytes) {
            synchronized (Shelf.this) {
                for (long freed = 0; freed < bytes && !inMemory.isEmpty(); ) {
                    StoredBatch oldest = inMemory.iterator().next();
                    write(oldest, ((StoredBatch.InMemory) oldest.place).rows());
                    inMemory.remove(oldest);
                    memory().release(oldest.bytes());
                    freed += oldest.bytes();
                }
            }
        }

        @Override
        public void discard() {
            synchronized (Shelf.this) {
                discarded = true;
                Stream.concat(inMemory.stream(), onDisk.stream()).toList().forEach(Shelf.this::remove);
            }
        }
    }
}
