package io.nyala.hudi.catalog;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import io.nyala.hudi.Commits;
import io.nyala.metadata.source.TableRecords;
import io.nyala.metadata.table.PartitionDescriptor;
import io.nyala.metadata.table.TableDescriptor;
import io.nyala.metadata.table.TableName;
import java.io.IOException;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.apache.hudi.common.table.timeline.HoodieInstant;

/** Keeps the layout of each table in use, since it costs all the table's partitions from the metastore. */
final class Layouts {
    /** Looking for changes that nobody has told of takes no more than one part in this many of the time. */
    private static final int POLLING_SHARE = 10;

    /** @param inputs all that it was worked out from, but for the metastore's partitions */
    private record Entry(Layout layout, List<Object> inputs, long trustedUntil) {}

    private final TableRecords records;
    private final Cache<TableName, Entry> entries;

    Layouts(TableRecords records, long maxPartitions) {
        this.records = records;
        entries = Caffeine.newBuilder()
                .maximumWeight(maxPartitions)
                .weigher(
                        (TableName _, Entry entry) -> 1 + entry.layout().paths().size())
                .build();
    }

    /** @param polls whether to look at the metastore if that is due */
    Layout of(TableDescriptor table, Optional<Snapshot> snapshot, String prefix, boolean polls) throws IOException {
        long start = System.nanoTime();
        List<Object> inputs = List.of(
                snapshot.map(one -> one.timeline().id()),
                table.location(),
                table.partitionColumns(),
                table.properties());
        Entry entry = entries.getIfPresent(table.name());
        if (entry != null && entry.inputs().equals(inputs) && (!polls || start - entry.trustedUntil() < 0)) {
            return entry.layout();
        }
        List<PartitionDescriptor> registered = table.isPartitioned() ? records.partitions(table) : List.of();
        Layout layout = snapshot.isPresent()
                ? Layout.of(table, registered, snapshot.get(), prefix, Set.of())
                : Layout.ofStrays(table, registered);
        entries.put(table.name(), new Entry(layout, inputs, start + (System.nanoTime() - start) * POLLING_SHARE));
        return layout;
    }

    /** That of the state with these commits. An earlier state's is not kept. */
    Layout of(TableDescriptor table, Snapshot snapshot, String prefix, Commits shown, boolean polls)
            throws IOException {
        Timeline timeline = snapshot.timeline();
        if (shown.last().equals(timeline.commits().last())) {
            return of(table, Optional.of(snapshot), prefix, polls);
        }
        Set<String> replaced = new HashSet<>();
        for (HoodieInstant write : timeline.completedWrites()) {
            if (!shown.shows(write.requestedTime())) {
                replaced.addAll(Timeline.replaced(timeline.metadata(write)).keySet());
            }
        }
        return Layout.of(
                table, table.isPartitioned() ? records.partitions(table) : List.of(), snapshot, prefix, replaced);
    }

    boolean has(TableName table) {
        return entries.getIfPresent(table) != null;
    }

    void forget(TableName table) {
        entries.invalidate(table);
    }
}
