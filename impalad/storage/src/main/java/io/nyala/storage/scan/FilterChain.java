package io.nyala.storage.scan;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/**
 * A scanner's filters, in the order that has cost the least time for each row removed. A filter's time includes
 * decoding the columns that it was the first to need.
 */
final class FilterChain {
    private static final int BATCHES_BETWEEN_REVIEWS = 16;
    private static final int MIN_ROWS_TO_JUDGE = 32 * 1024;
    private static final double MAX_USEFUL_PASS_RATE = 0.9;

    private static final class Entry {
        final RowFilter filter;
        final int[] columns;
        final int arrival;
        long rowsIn;
        long rowsOut;
        double recentNanos;
        double recentRemoved;

        Entry(RowFilter filter, int arrival) {
            this.filter = filter;
            this.columns = filter.columns();
            this.arrival = arrival;
        }

        /** Zero for a filter that has seen no row, which so gets its turn at the front. */
        double nanosPerRowRemoved() {
            return recentNanos / (recentRemoved + 1);
        }

        boolean isUseless() {
            return filter.isOptional()
                    && rowsIn >= MIN_ROWS_TO_JUDGE
                    && rowsOut > MAX_USEFUL_PASS_RATE * (double) rowsIn;
        }

        boolean guards(Entry other) {
            return other.filter.canFail() && arrival < other.arrival && !filter.isOptional();
        }
    }

    private final ScanCounters counters;
    private final List<Entry> entries = new ArrayList<>();
    private int arrivals;
    private long batches;

    FilterChain(ScanCounters counters) {
        this.counters = counters;
    }

    void add(RowFilter filter) {
        entries.add(new Entry(filter, arrivals++));
    }

    void apply(LazyBatch batch) {
        for (int i = 0; i < entries.size() && batch.size() > 0; i++) {
            Entry entry = entries.get(i);
            int before = batch.size();
            long start = System.nanoTime();
            batch.filter(entry.filter, entry.columns);
            entry.recentNanos += (double) (System.nanoTime() - start);
            entry.recentRemoved += before - batch.size();
            entry.rowsIn += before;
            entry.rowsOut += batch.size();
        }
        if (++batches % BATCHES_BETWEEN_REVIEWS == 0 && !entries.isEmpty()) {
            review();
        }
    }

    private void review() {
        List<Entry> waiting = new ArrayList<>(entries);
        waiting.removeIf(Entry::isUseless);
        counters.filtersDropped.add(entries.size() - waiting.size());
        waiting.sort(Comparator.comparingDouble(Entry::nanosPerRowRemoved));
        entries.clear();
        while (!waiting.isEmpty()) {
            Entry next = waiting.stream()
                    .filter(entry -> waiting.stream().noneMatch(other -> other.guards(entry)))
                    .findFirst()
                    .orElseThrow();
            waiting.remove(next);
            entries.add(next);
            // Old measures fade, since the data changes and so does the JIT's code.
            next.recentNanos *= 0.75;
            next.recentRemoved *= 0.75;
        }
    }
}
