package io.nyala.hudi.catalog;

import io.nyala.metadata.table.PartitionDescriptor;
import io.nyala.metadata.table.TableDescriptor;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import org.apache.hadoop.fs.Path;

/**
 * The partitions of a table in the metastore, as partitions of its Hudi table.
 *
 * @param paths those of Hudi's that each list of values stands for
 * @param strays the locations of the partitions that lie outside the Hudi table
 */
record Layout(Map<List<Optional<String>>, List<String>> paths, Map<List<Optional<String>>, String> strays) {
    /** Of a table at whose location there is no Hudi table, or not yet. */
    static Layout ofStrays(TableDescriptor table, List<PartitionDescriptor> registered) {
        Layout layout = new Layout(new HashMap<>(), new HashMap<>());
        registered.forEach(partition -> layout.addStray(partition.values(), partition.location()));
        if (!table.isPartitioned()) {
            layout.addStray(List.of(), Records.location(table));
        }
        return layout;
    }

    /**
     * The metastore's partitions, and those that it is yet to be told of.
     *
     * @param prefix the way from the Hudi table's directory down to the location
     */
    static Layout of(TableDescriptor table, List<PartitionDescriptor> registered, Snapshot snapshot, String prefix)
            throws IOException {
        Predicate<String> isBelow = path -> prefix.isEmpty() || (path + "/").startsWith(prefix + "/");
        if (!table.isPartitioned()) {
            return new Layout(
                    Map.of(
                            List.of(),
                            snapshot.partitions().stream().filter(isBelow).toList()),
                    Map.of());
        }
        Layout layout = new Layout(new HashMap<>(), new HashMap<>());
        Map<String, List<Optional<String>>> known = new HashMap<>();
        // Schemes and authorities are left out, since they have many spellings.
        String base = new Path(snapshot.timeline().basePath()).toUri().getPath().replaceFirst("/?$", "/");
        for (PartitionDescriptor partition : registered) {
            String location = new Path(partition.location()).toUri().getPath() + "/";
            if (!location.startsWith(base)) {
                layout.addStray(partition.values(), partition.location());
                continue;
            }
            List<String> paths = snapshot.partitionsAt(location.substring(base.length()));
            layout.paths.put(partition.values(), new ArrayList<>(paths));
            paths.forEach(path -> known.put(path, partition.values()));
        }
        boolean areEncoded = Boolean.parseBoolean(
                snapshot.timeline().table().getTableConfig().getUrlEncodePartitioning());
        List<String> untold = untold(table, snapshot).stream()
                .filter(isBelow)
                .filter(path -> !known.containsKey(path))
                .toList();
        new PartitionPaths(table.partitionColumns(), areEncoded)
                .group(untold, known)
                .forEach((values, paths) -> layout.paths
                        .computeIfAbsent(values, _ -> new ArrayList<>())
                        .addAll(paths));
        return layout;
    }

    /** A partition that the last sync could have seen and the metastore lacks was dropped on purpose. */
    private static Collection<String> untold(TableDescriptor table, Snapshot snapshot) throws IOException {
        String synced = table.properties().get(Records.LAST_SYNCED_COMMIT);
        if (Records.followsPartitions(table)) {
            return snapshot.partitions();
        } else if (synced == null) {
            return List.of();
        }
        Timeline timeline = snapshot.timeline();
        return synced.compareTo(timeline.commits().archivedBefore()) < 0
                ? snapshot.partitions()
                : timeline.partitionsChangedBy(instant -> instant.compareTo(synced) > 0);
    }

    private void addStray(List<Optional<String>> values, String location) {
        paths.put(values, new ArrayList<>());
        strays.put(values, location);
    }
}
