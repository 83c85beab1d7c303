package io.nyala.columns.memory;

import io.nyala.metadata.error.ErrorCode;
import io.nyala.metadata.error.NyalaException;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * A node in the tree of memory limits: process, query, operator. Bytes reserved here count in every ancestor too.
 *
 * <p>Any thread may call it. Locks are taken from child to parent.
 */
public final class MemoryTracker implements MemoryAccount, AutoCloseable {
    public static final long UNLIMITED = Long.MAX_VALUE;

    private final String name;
    private final long limit;
    private final @Nullable MemoryTracker parent;
    private long used;
    private long peak;
    private boolean closed;

    private MemoryTracker(String name, long limit, @Nullable MemoryTracker parent) {
        this.name = name;
        this.limit = limit;
        this.parent = parent;
    }

    /** The name appears in errors, as in "the limit of 1.00 GB for {@code name}". */
    public static MemoryTracker root(String name, long limit) {
        return new MemoryTracker(name, limit, null);
    }

    public MemoryTracker child(String childName) {
        return child(childName, UNLIMITED);
    }

    public MemoryTracker child(String childName, long childLimit) {
        return new MemoryTracker(childName, childLimit, this);
    }

    @Override
    public void reserve(long bytes) {
        reserve(bytes, name);
    }

    private synchronized void reserve(long bytes, String requester) {
        if (closed) {
            throw new NyalaException(ErrorCode.CANCELLED, name + " has ended");
        }
        if (bytes > limit - used) {
            throw new NyalaException(
                    ErrorCode.MEMORY_LIMIT_EXCEEDED,
                    "%s needs %s more, but %s is in use and the limit is %s for %s"
                            .formatted(requester, format(bytes), format(used), format(limit), name));
        }
        if (parent != null) {
            parent.reserve(bytes, requester);
        }
        used += bytes;
        peak = Math.max(peak, used);
    }

    @Override
    public synchronized void release(long bytes) {
        if (!closed) {
            used -= bytes;
            if (parent != null) {
                parent.release(bytes);
            }
        }
    }

    /** Releases all that this tracker and those below it hold. Later reservations fail, and releases do nothing. */
    @Override
    public synchronized void close() {
        release(used);
        closed = true;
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
