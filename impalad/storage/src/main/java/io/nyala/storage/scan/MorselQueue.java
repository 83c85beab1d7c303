package io.nyala.storage.scan;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.locks.Condition;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Function;

/**
 * The morsels that no thread has taken yet. A range is opened only when those of earlier ranges have run out. A morsel
 * that was taken may lead to another, which comes first, so that few files are half read at any time.
 */
final class MorselQueue {
    private final Function<FileRange, List<Morsel>> opener;
    private final ReentrantLock lock = new ReentrantLock();
    private final Condition changed = lock.newCondition();
    private final Deque<FileRange> ranges;
    private final Deque<Morsel> morsels = new ArrayDeque<>();
    /** Ranges that are being opened, and morsels that were taken and are not finished. */
    private int pending;

    private boolean closed;

    MorselQueue(List<FileRange> ranges, Function<FileRange, List<Morsel>> opener) {
        this.ranges = new ArrayDeque<>(ranges);
        this.opener = opener;
    }

    /** Blocks. Empty only when no morsel is left and none can come. Each that it gives needs a {@link #finish}. */
    Optional<Morsel> take() {
        lock.lock();
        try {
            while (morsels.isEmpty() && (pending > 0 || !ranges.isEmpty())) {
                if (ranges.isEmpty()) {
                    changed.awaitUninterruptibly();
                } else {
                    openUnlocked(ranges.removeFirst());
                }
            }
            pending += morsels.isEmpty() ? 0 : 1;
            return Optional.ofNullable(morsels.pollFirst());
        } finally {
            lock.unlock();
        }
    }

    /** A range that fails to open stays in the queue, since memory may be all that it lacks. */
    private void openUnlocked(FileRange range) {
        List<Morsel> found = null;
        pending++;
        lock.unlock();
        try {
            found = opener.apply(range);
        } finally {
            lock.lock();
            pending--;
            if (found != null) {
                morsels.addAll(found);
            } else if (!closed) {
                ranges.addFirst(range);
            }
            changed.signalAll();
        }
    }

    /** {@code next} follows from the morsel that was taken, or is that one again. */
    void finish(Optional<Morsel> next) {
        lock.lock();
        try {
            pending--;
            next.ifPresent(closed ? Morsel::abandon : morsels::addFirst);
            changed.signalAll();
        } finally {
            lock.unlock();
        }
    }

    void close() {
        lock.lock();
        try {
            closed = true;
            ranges.clear();
            morsels.forEach(Morsel::abandon);
            morsels.clear();
            changed.signalAll();
        } finally {
            lock.unlock();
        }
    }

    boolean isDrained() {
        lock.lock();
        try {
            return morsels.isEmpty() && ranges.isEmpty() && pending == 0;
        } finally {
            lock.unlock();
        }
    }
}
