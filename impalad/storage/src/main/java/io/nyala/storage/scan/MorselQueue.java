package io.nyala.storage.scan;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.locks.Condition;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Function;

/** The morsels that no thread has taken yet. A range is opened only when those of earlier ranges have run out. */
final class MorselQueue {
    private final Function<FileRange, List<Morsel>> opener;
    private final ReentrantLock lock = new ReentrantLock();
    private final Condition opened = lock.newCondition();
    private final Deque<FileRange> ranges;
    private final Deque<Morsel> morsels = new ArrayDeque<>();
    private int opening;

    MorselQueue(List<FileRange> ranges, Function<FileRange, List<Morsel>> opener) {
        this.ranges = new ArrayDeque<>(ranges);
        this.opener = opener;
    }

    /** Blocks. Empty only when no morsel is left, not even in a range that another thread is opening. */
    Optional<Morsel> take() {
        lock.lock();
        try {
            while (morsels.isEmpty() && (opening > 0 || !ranges.isEmpty())) {
                if (ranges.isEmpty()) {
                    opened.awaitUninterruptibly();
                } else {
                    openUnlocked(ranges.removeFirst());
                }
            }
            return Optional.ofNullable(morsels.pollFirst());
        } finally {
            lock.unlock();
        }
    }

    private void openUnlocked(FileRange range) {
        List<Morsel> found = List.of();
        opening++;
        lock.unlock();
        try {
            found = opener.apply(range);
        } finally {
            lock.lock();
            opening--;
            morsels.addAll(found);
            opened.signalAll();
        }
    }

    void putBack(Morsel morsel) {
        lock.lock();
        try {
            morsels.addFirst(morsel);
        } finally {
            lock.unlock();
        }
    }

    boolean isDrained() {
        lock.lock();
        try {
            return morsels.isEmpty() && ranges.isEmpty() && opening == 0;
        } finally {
            lock.unlock();
        }
    }
}
