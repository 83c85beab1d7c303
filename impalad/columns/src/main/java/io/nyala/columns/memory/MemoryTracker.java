package io.nyala.columns.memory;

import io.nyala.metadata.error.ErrorCode;
import io.nyala.metadata.error.NyalaException;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/**
 * A node in the tree of memory limits: process, query, operator. Bytes reserved here count in every ancestor too. Where a
 * limit is in the way, memory is first taken back from the {@link Reclaimable}s below it, the largest first.
 *
 * <p>Any thread may call it. Locks are taken from child to parent, and none is held while memory is reclaimed.
 */
public final class MemoryTracker implements MemoryAccount, AutoCloseable {
    public static final long UNLIMITED = Long.MAX_VALUE;

    /** The rest of a limit is left for what cannot do with less, such as the reading of a row group. */
    private static final double SHARE_FOR_SPEED = 0.6;
    /** A share of the limit that is reclaimed beyond the need, so that the next reservation finds room. */
    private static final int RECLAIMED_AHEAD_DIVISOR = 64;

    private static final long MAX_RECLAIMED_AHEAD = 8 << 20;

    private static final long PAUSE_NANOS = 10_000;

    private final String name;
    private final long limit;
    private final @Nullable MemoryTracker parent;
    private final @Nullable Reclaimable owner;
    /** The trackers here and below that have an owner. */
    private final Set<MemoryTracker> reclaimables = new HashSet<>();

    private long used;
    /** The part of {@code used} that cannot be reclaimed. */
    private volatile long pinned;

    private long peak;
    private boolean closed;

    private MemoryTracker(String name, long limit, @Nullable MemoryTracker parent, @Nullable Reclaimable owner) {
        this.name = name;
        this.limit = limit;
        this.parent = parent;
        this.owner = owner;
    }

    /** The name appears in errors, as in "the limit of 1.00 GB for {@code name}". */
    public static MemoryTracker root(String name, long limit) {
        return new MemoryTracker(name, limit, null, null);
    }

    public MemoryTracker child(String childName) {
        return child(childName, UNLIMITED);
    }

    public MemoryTracker child(String childName, long childLimit) {
        return new MemoryTracker(childName, childLimit, this, null);
    }

    /** A child, all of whose memory can be taken back from {@code holder}. It must have no children of its own. */
    public MemoryTracker reclaimableChild(String childName, Reclaimable holder) {
        MemoryTracker child = new MemoryTracker(childName, UNLIMITED, this, holder);
        child.enlist(child);
        return child;
    }

    private synchronized void enlist(MemoryTracker reclaimable) {
        checkOpen();
        if (parent != null) {
            parent.enlist(reclaimable);
        }
        reclaimables.add(reclaimable);
    }

    @Override
    public void reserve(long bytes) {
        for (MemoryTracker full = tryReserve(bytes, owner == null);
                full != null;
                full = tryReserve(bytes, owner == null)) {
            full.makeRoom(bytes, this);
        }
    }

    /** Returns the tracker whose limit is in the way, if one is. */
    private synchronized @Nullable MemoryTracker tryReserve(long bytes, boolean pins) {
        checkOpen();
        MemoryTracker full = bytes > limit - used ? this : parent == null ? null : parent.tryReserve(bytes, pins);
        if (full == null) {
            used += bytes;
            pinned = pinned + (pins ? bytes : 0);
            peak = Math.max(peak, used);
        }
        return full;
    }

    private void checkOpen() {
        if (closed) {
            throw new NyalaException(ErrorCode.CANCELLED, name + " has ended");
        }
    }

    /** Returns when there is room for the moment, and throws if there can be none. */
    private void makeRoom(long bytes, MemoryTracker requester) {
        Set<MemoryTracker> stuck = new HashSet<>();
        NyalaException ownFailure = null;
        while (bytes > limit - used()) {
            MemoryTracker largest = bytes > limit - pinned ? null : largestReclaimable(stuck);
            if (largest == null) {
                if (bytes <= limit - used()) {
                    return;
                }
                throw ownFailure != null ? ownFailure : exceeded(bytes, requester);
            }
            long before = largest.used();
            try {
                long ahead = Math.min(MAX_RECLAIMED_AHEAD, limit / RECLAIMED_AHEAD_DIVISOR);
                Objects.requireNonNull(largest.owner).reclaim(bytes - (limit - used()) + ahead);
            } catch (NyalaException e) {
                // Another query's lack of disk space is not this one's to report.
                ownFailure = largest.isInSameQueryAs(requester) ? e : ownFailure;
                stuck.add(largest);
            }
            if (largest.used() == before) {
                // It has reserved for rows that it does not hold yet.
                LockSupport.parkNanos(PAUSE_NANOS);
            }
        }
    }

    private @Nullable MemoryTracker largestReclaimable(Set<MemoryTracker> except) {
        MemoryTracker largest = null;
        long most = 0;
        for (MemoryTracker candidate : reclaimables()) {
            long bytes = candidate.used();
            if (bytes > most && !except.contains(candidate)) {
                largest = candidate;
                most = bytes;
            }
        }
        return largest;
    }

    private synchronized List<MemoryTracker> reclaimables() {
        return List.copyOf(reclaimables);
    }

    private boolean isInSameQueryAs(MemoryTracker other) {
        return belowRoot().equals(other.belowRoot());
    }

    private MemoryTracker belowRoot() {
        return parent == null || parent.parent == null ? this : parent.belowRoot();
    }

    private NyalaException exceeded(long bytes, MemoryTracker requester) {
        return new NyalaException(
                ErrorCode.MEMORY_LIMIT_EXCEEDED,
                "%s needs %s more, but %s is in use and the limit is %s for %s"
                        .formatted(requester.name, format(bytes), format(used()), format(limit), name));
    }

    @Override
    public void release(long bytes) {
        release(bytes, owner == null ? bytes : 0, List.of());
    }

    private synchronized void release(long bytes, long pinnedBytes, List<MemoryTracker> ended) {
        if (!closed) {
            used -= bytes;
            pinned = pinned - pinnedBytes;
            ended.forEach(reclaimables::remove);
            if (parent != null) {
                parent.release(bytes, pinnedBytes, ended);
            }
        }
    }

    /** Memory that could be reclaimed counts as free. */
    @Override
    public long headroom() {
        long own = limit == UNLIMITED ? UNLIMITED : (long) (SHARE_FOR_SPEED * (double) limit) - pinned;
        return parent == null ? own : Math.min(own, parent.headroom());
    }

    /** Releases all that this tracker and those below it hold. Later reservations fail, and releases do nothing. */
    @Override
    public void close() {
        List<MemoryTracker> ended;
        synchronized (this) {
            ended = reclaimables();
            release(used, pinned, ended);
            closed = true;
        }
        ended.forEach(tracker -> Objects.requireNonNull(tracker.owner).discard());
    }

    public synchronized long used() {
        return used;
    }

    public synchronized long peak() {
        return peak;
    }

    public long limit() {
        return limit;
    }

    /** A size as people read it, such as {@code 1.50 MB}. */
    public static String format(long bytes) {
        int unit = bytes < 1024 ? 0 : Math.min(4, (63 - Long.numberOfLeadingZeros(bytes)) / 10);
        return unit == 0
                ? bytes + " B"
                : String.format(Locale.ROOT, "%.2f %cB", bytes / (double) (1L << (10 * unit)), "KMGT".charAt(unit - 1));
    }
}
