package io.nyala.storage.scan;

import io.nyala.storage.format.SkippedRows;
import io.nyala.storage.io.IoCounters;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.concurrent.atomic.LongAdder;

/** What all threads of a scan have done so far. */
final class ScanCounters {
    final IoCounters io = new IoCounters();
    final SkippedRows skipped = new SkippedRows();
    final LongAdder rangeBytes = new LongAdder();
    /** Of those, what has been decoded or skipped. */
    final LongAdder rangeDoneBytes = new LongAdder();

    final LongAdder rangesOpened = new LongAdder();
    final LongAdder rangesSkipped = new LongAdder();
    final LongAdder rowGroupsRead = new LongAdder();
    final LongAdder rowGroupsSkipped = new LongAdder();
    final LongAdder rowGroupsFromFooters = new LongAdder();
    final LongAdder rowsRead = new LongAdder();
    final LongAdder filtersDropped = new LongAdder();

    private final Map<String, LongAdder> ofFormats = new ConcurrentSkipListMap<>();

    /** One that only some formats have. */
    LongAdder named(String name) {
        return ofFormats.computeIfAbsent(name, _ -> new LongAdder());
    }

    Map<String, Long> byName() {
        Map<String, Long> counters = new LinkedHashMap<>();
        counters.putAll(io.byName());
        counters.put("RangeBytes", rangeBytes.sum());
        counters.put("RangeDoneBytes", rangeDoneBytes.sum());
        counters.put("FileRangesOpened", rangesOpened.sum());
        counters.put("FileRangesSkipped", rangesSkipped.sum());
        counters.put("RowGroupsRead", rowGroupsRead.sum());
        counters.put("RowGroupsSkipped", rowGroupsSkipped.sum());
        counters.put("RowGroupsFromFooters", rowGroupsFromFooters.sum());
        counters.put("RowsRead", rowsRead.sum());
        for (SkippedRows.Evidence evidence : SkippedRows.Evidence.values()) {
            counters.put(evidence.counterName(), skipped.count(evidence));
        }
        counters.put("FiltersDropped", filtersDropped.sum());
        ofFormats.forEach((name, count) -> counters.merge(name, count.sum(), Long::sum));
        return counters;
    }
}
