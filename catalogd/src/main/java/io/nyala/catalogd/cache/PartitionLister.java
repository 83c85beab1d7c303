package io.nyala.catalogd.cache;

import io.nyala.catalogd.metastore.Metastore;
import io.nyala.catalogd.write.Writes;
import io.nyala.metadata.cache.Listing;
import io.nyala.metadata.cache.PackedFiles;
import io.nyala.metadata.listing.FileLister;
import io.nyala.metadata.table.FileDescriptor;
import io.nyala.metadata.table.PartitionDescriptor;
import io.nyala.metadata.table.PartitionKey;
import io.nyala.metadata.table.TableDescriptor;
import io.nyala.metadata.table.TableOutline;
import io.nyala.metadata.table.TableSnapshot;
import io.nyala.metadata.wire.PartitionCodec;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Gatherers;

/** Reads partitions from the metastore, and their files from their file systems. It keeps nothing. */
final class PartitionLister {
    /** A table is listed in one go for at least one in this many of its partitions. Its pages come one by one. */
    private static final int SHARE_FOR_ONE_LISTING = 5;

    private final Metastore metastore;
    private final FileLister lister;
    private final Writes writes;
    private final Freshness freshness;
    private final int listingsAtOnce;
    private final ListingPace pace;

    PartitionLister(Metastore metastore, FileLister lister, Writes writes, TableCache.Settings settings) {
        this.metastore = metastore;
        this.lister = lister;
        this.writes = writes;
        freshness = settings.freshness();
        listingsAtOnce = settings.listingsAtOnce();
        pace = new ListingPace(settings.relistingsPerSecond());
    }

    /** Those that exist, without files, by their values. */
    Map<List<Optional<String>>, PartitionDescriptor> records(TableDescriptor table, List<PartitionKey> keys) {
        List<PartitionDescriptor> found = table.isPartitioned()
                ? metastore.partitions(
                        table, keys.stream().map(PartitionKey::values).toList())
                : metastore.directories(table);
        return found.stream().collect(Collectors.toMap(PartitionDescriptor::values, one -> one, (first, _) -> first));
    }

    /**
     * Those of the listings whose directories hold the same files as before, confirmed. It needs no care for commits,
     * since one that has moved a file makes a difference.
     */
    List<Listing> confirm(Reading reading, List<Listing> listings) {
        Optional<TransactionalFiles> acid = acidFiles(reading);
        long began = System.nanoTime();
        Map<String, List<FileDescriptor>> together =
                listTogether(reading, listings.stream().map(Listing::partition).toList());
        return listings.stream()
                .gather(Gatherers.mapConcurrent(listingsAtOnce, (Listing old) -> {
                    boolean isListed = together.containsKey(old.partition().location());
                    if (!isListed) {
                        pace.awaitTurn();
                    }
                    long start = isListed ? began : System.nanoTime();
                    boolean isSame = PackedFiles.of(
                                    withFiles(old.partition(), acid, together).files())
                            .equals(old.files());
                    return isSame ? Optional.of(old.confirmedAt(start)) : Optional.<Listing>empty();
                }))
                .flatMap(Optional::stream)
                .toList();
    }

    /** Empty if a write that the outline lacks has come between. */
    Optional<List<Listing>> list(TrackedTable.View view, Collection<PartitionDescriptor> partitions) {
        Reading reading = view.reading();
        long start = System.nanoTime();
        TableDescriptor table = reading.table();
        Optional<TransactionalFiles> acid = acidFiles(reading);
        Supplier<TableSnapshot> listing = () -> {
            Map<String, List<FileDescriptor>> together = listTogether(reading, partitions);
            return new TableSnapshot(
                    reading.outline().serviceId(),
                    table,
                    partitions.stream()
                            .gather(Gatherers.mapConcurrent(
                                    listingsAtOnce, (PartitionDescriptor one) -> withFiles(one, acid, together)))
                            .toList());
        };
        Optional<TableSnapshot> listed = acid.isEmpty()
                ? writes.betweenCommits(table, view.doubt().isEmpty(), listing)
                : Optional.of(listing.get())
                        .filter(_ -> acid.get().areComplete(() -> metastore.acidSnapshot(table.name())));
        return listed.map(snapshot -> pack(reading.outline(), partitions, snapshot, start));
    }

    /** A partition that an unsettled commit has added is missing from the snapshot, and counts as empty. */
    private List<Listing> pack(
            TableOutline outline, Collection<PartitionDescriptor> partitions, TableSnapshot listed, long start) {
        Map<List<Optional<String>>, List<FileDescriptor>> files = listed.partitions().stream()
                .collect(Collectors.toMap(PartitionDescriptor::values, PartitionDescriptor::files));
        return partitions.stream()
                .map(partition -> new Listing(
                        outline.serviceId(),
                        outline.keys().find(partition.values()).orElseThrow().version(),
                        PartitionCodec.compact(partition),
                        PackedFiles.of(files.getOrDefault(partition.values(), List.of())),
                        start,
                        freshness.ofFiles(partition.location())))
                .toList();
    }

    private Optional<TransactionalFiles> acidFiles(Reading reading) {
        return reading.acid().map(snapshot -> new TransactionalFiles(lister, snapshot));
    }

    /** By their locations, the files of those partitions that are best listed in one go. */
    private Map<String, List<FileDescriptor>> listTogether(
            Reading reading, Collection<PartitionDescriptor> partitions) {
        boolean pays = reading.acid().isEmpty()
                && partitions.size() > 1
                && (long) partitions.size() * SHARE_FOR_ONE_LISTING
                        >= reading.outline().keys().all().size();
        return pays
                ? lister.listTogether(
                        reading.table().location(),
                        partitions.stream().map(PartitionDescriptor::location).toList())
                : Map.of();
    }

    private PartitionDescriptor withFiles(
            PartitionDescriptor partition,
            Optional<TransactionalFiles> acid,
            Map<String, List<FileDescriptor>> together) {
        if (acid.isPresent()) {
            return acid.get().withFiles(partition);
        }
        List<FileDescriptor> files = together.get(partition.location());
        return partition.withFiles(files != null ? files : lister.list(partition.location()));
    }
}
