package io.nyala.hudi.catalog;

import static java.util.Objects.requireNonNullElse;

import io.nyala.metadata.error.ErrorCode;
import io.nyala.metadata.error.NyalaException;
import io.nyala.metadata.table.PartitionDescriptor;
import io.nyala.metadata.table.TableDescriptor;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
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
     * @param replacedSince for an earlier state, the partitions in which later writes have replaced file groups
     */
    static Layout of(
            TableDescriptor table,
            List<PartitionDescriptor> registered,
            Snapshot snapshot,
            String prefix,
            Set<String> replacedSince)
            throws IOException {
        Predicate<String> isBelow = path -> prefix.isEmpty() || (path + "/").startsWith(prefix + "/");
        if (!table.isPartitioned()) {
            return new Layout(
                    Map.of(
                            List.of(),
                            Stream.concat(snapshot.partitions().stream(), replacedSince.stream())
                                    .distinct()
                                    .filter(isBelow)
                                    .toList()),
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
        // The sync has dropped those that were deleted, and the cleaner may have removed their directories.
        List<String> once = replacedSince.stream()
                .filter(_ ->
                        Records.followsPartitions(table) || table.properties().containsKey(Records.LAST_SYNCED_COMMIT))
                .filter(isBelow)
                .toList();
        List<String> untold = Stream.concat(untold(table, snapshot).stream(), once.stream())
                .distinct()
                .filter(isBelow)
                .filter(path -> !known.containsKey(path))
                .toList();
        new PartitionPaths(table.partitionColumns(), areEncoded)
                .group(untold, known)
                .forEach((values, paths) -> layout.paths
                        .computeIfAbsent(values, _ -> new ArrayList<>())
                        .addAll(paths));
        if (!once.isEmpty()
                && !layout.paths.values().stream()
                        .flatMap(List::stream)
                        .collect(Collectors.toSet())
                        .containsAll(once)) {
            throw new NyalaException(
                    ErrorCode.NOT_SUPPORTED,
                    "cannot read an earlier state of %s: the values of a partition that it has lost since are unknown"
                            .formatted(table.name()));
        }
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
        // Of two writers, the one that began first may end after the sync.
        String completed = table.properties().getOrDefault(Records.LAST_SYNCED_COMPLETION, "~");
        Timeline timeline = snapshot.timeline();
        return synced.compareTo(timeline.commits().archivedBefore()) < 0
                ? snapshot.partitions()
                : timeline.partitionsChangedBy(write -> write.requestedTime().compareTo(synced) > 0
                        || requireNonNullElse(write.getCompletionTime(), "").compareTo(completed) > 0);
    }

    private void addStray(List<Optional<String>> values, String location) {
        paths.put(values, new ArrayList<>());
        strays.put(values, location);
    }
}
