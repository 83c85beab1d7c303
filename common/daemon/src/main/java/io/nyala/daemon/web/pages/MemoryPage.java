package io.nyala.daemon.web.pages;

import io.nyala.daemon.web.Page;
import io.nyala.daemon.web.Site;
import io.nyala.daemon.web.Visit;
import io.nyala.daemon.web.view.Cell;
import io.nyala.daemon.web.view.Facts;
import io.nyala.daemon.web.view.Table;
import io.nyala.daemon.web.view.View;
import java.lang.management.BufferPoolMXBean;
import java.lang.management.ManagementFactory;
import java.lang.management.MemoryType;
import java.lang.management.MemoryUsage;
import java.time.Duration;

/** The JVM's memory and collectors, below what the daemon says of its own use. */
record MemoryPage(Site site) implements Page {
    @Override
    public View answer(Visit visit) {
        MemoryUsage heap = ManagementFactory.getMemoryMXBean().getHeapMemoryUsage();
        MemoryUsage other = ManagementFactory.getMemoryMXBean().getNonHeapMemoryUsage();
        long buffers = ManagementFactory.getPlatformMXBeans(BufferPoolMXBean.class).stream()
                .mapToLong(BufferPoolMXBean::getMemoryUsed)
                .sum();
        return site.withPanels(new View("Memory").liveEvery(2), visit)
                .add(Facts.tiles()
                        .add("heap_used", "Heap, with garbage", Cell.bytes(heap.getUsed()))
                        .add("heap_committed", "Heap committed", Cell.bytes(heap.getCommitted()))
                        .add("heap_limit", "Heap limit", Cell.bytes(heap.getMax()))
                        .add("non_heap_used", "Classes and code", Cell.bytes(other.getUsed()))
                        .add("buffers_used", "Direct buffers", Cell.bytes(buffers))
                        .titled("JVM"))
                .add(new Table<>("pools", ManagementFactory.getMemoryPoolMXBeans())
                        .column("name", "Pool", pool -> Cell.text(pool.getName()))
                        .column("is_heap", "In the heap", pool -> Cell.yesOrNo(pool.getType() == MemoryType.HEAP))
                        .column("used", "Used", pool -> used(pool.getUsage()))
                        .column(
                                "peak",
                                "Peak",
                                pool -> Cell.bytes(pool.getPeakUsage().getUsed()))
                        .column(
                                "limit",
                                "Limit",
                                pool -> pool.getUsage().getMax() < 0
                                        ? Cell.NONE
                                        : Cell.bytes(pool.getUsage().getMax()))
                        .titled("Pools"))
                .add(new Table<>("collectors", ManagementFactory.getGarbageCollectorMXBeans())
                        .column("name", "Collector", collector -> Cell.text(collector.getName()))
                        .column("collections", "Collections", collector -> Cell.number(collector.getCollectionCount()))
                        .column(
                                "time_ms",
                                "Time",
                                collector -> Cell.duration(Duration.ofMillis(collector.getCollectionTime())))
                        .titled("Garbage collection"));
    }

    private static Cell used(MemoryUsage usage) {
        Cell bytes = Cell.bytes(usage.getUsed());
        return usage.getMax() <= 0 ? bytes : Cell.bar((double) usage.getUsed() / (double) usage.getMax(), bytes);
    }
}
