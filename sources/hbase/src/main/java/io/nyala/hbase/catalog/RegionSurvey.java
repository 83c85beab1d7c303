package io.nyala.hbase.catalog;

import com.google.protobuf.ByteString;
import io.nyala.hbase.client.Patience;
import io.nyala.hbase.client.RemoteTable;
import io.nyala.hbase.client.ScanResponses;
import io.nyala.hbase.pushdown.ByteRanges;
import io.nyala.metadata.error.ErrorCode;
import io.nyala.metadata.error.NyalaException;
import io.nyala.metadata.source.StorePieces;
import io.nyala.metadata.table.FileDescriptor.Replica;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.apache.hadoop.hbase.HRegionLocation;
import org.apache.hadoop.hbase.RegionMetrics;
import org.apache.hadoop.hbase.ServerName;
import org.apache.hadoop.hbase.Size;
import org.apache.hadoop.hbase.client.RegionInfo;
import org.apache.hadoop.hbase.client.Result;
import org.apache.hadoop.hbase.client.Scan;

/** Finds a table's regions, and estimates their rows from their sizes and the table's first rows. */
final class RegionSurvey {
    private static final int SAMPLE_ROWS = 1000;
    private static final int SAMPLE_BYTES = 256 << 10;

    /** A server that is slow or down must not hold up a query that needs only other servers. */
    private static final Duration ESTIMATE_PATIENCE = Duration.ofSeconds(2);

    /** Servers round sizes down to whole megabytes. */
    private static final long ROUNDED_OFF_BYTES = 512 << 10;

    private static final long GUESSED_REGION_BYTES = 256 << 20;
    private static final long GUESSED_ROW_BYTES = 1024;

    /** @param isWhole whether the table has no other rows */
    private record Sample(List<Result> rows, boolean isWhole) {}

    private RegionSurvey() {}

    /** The regions cover all keys once, even while HBase's list has a gap or an overlap for a split or a merge. */
    static List<Region> of(RemoteTable table, List<ByteString> families) {
        NavigableMap<ByteString, HRegionLocation> byStart = locate(table);
        RemoteTable brief = table.withPatienceUpTo(ESTIMATE_PATIENCE);
        Map<String, Long> sizes = new ConcurrentHashMap<>();
        CompletableFuture<?> measured = measure(table, byStart.values(), sizes);
        Sample sample = sample(brief, families);
        if (!sample.isWhole()) {
            awaitOrGuess(brief.patience(), measured);
        }
        long rowBytes = sample.rows().isEmpty()
                ? GUESSED_ROW_BYTES
                : bytesOf(sample.rows()) / sample.rows().size();
        Map<String, List<Replica>> hosts = new HashMap<>();
        List<Region> regions = new ArrayList<>();
        byStart.forEach((start, location) -> {
            ByteRanges keys =
                    ByteRanges.between(regions.isEmpty() ? ByteString.EMPTY : start, byStart.higherKey(start));
            String name = location.getRegion().getEncodedName();
            List<Replica> replicas = location.getServerName() == null
                    ? List.of()
                    : hosts.computeIfAbsent(
                            location.getHostname(),
                            host -> StorePieces.replicaAt(host).stream().toList());
            if (sample.isWhole()) {
                List<Result> own = sample.rows().stream()
                        .filter(row -> !keys.and(ByteRanges.points(Stream.of(ByteString.copyFrom(row.getRow()))))
                                .isEmpty())
                        .toList();
                regions.add(new Region(name, keys, replicas, bytesOf(own), own.size()));
            } else {
                long bytes = sizes.getOrDefault(name, GUESSED_REGION_BYTES);
                regions.add(new Region(name, keys, replicas, bytes, bytes / rowBytes));
            }
        });
        return regions;
    }

    private static NavigableMap<ByteString, HRegionLocation> locate(RemoteTable table) {
        NavigableMap<ByteString, HRegionLocation> byStart = new TreeMap<>(ByteRanges.ORDER);
        for (HRegionLocation location :
                table.await(table.connection().getRegionLocator(table.name()).getAllRegionLocations())) {
            if (location.getRegion().getReplicaId() == RegionInfo.DEFAULT_REPLICA_ID) {
                byStart.put(ByteString.copyFrom(location.getRegion().getStartKey()), location);
            }
        }
        if (byStart.isEmpty()) {
            throw new NyalaException(ErrorCode.STORE_ERROR, "HBase has no table " + table.name());
        }
        return byStart;
    }

    private static CompletableFuture<?> measure(
            RemoteTable table, Collection<HRegionLocation> locations, Map<String, Long> sizes) {
        Stream<ServerName> servers = locations.stream()
                .map(HRegionLocation::getServerName)
                .filter(Objects::nonNull)
                .distinct();
        return CompletableFuture.allOf(servers.map(server -> table.admin()
                        .getRegionMetrics(server, table.name())
                        .thenAccept(all -> all.forEach(region ->
                                sizes.put(RegionInfo.encodeRegionName(region.getRegionName()), bytesOf(region)))))
                .toArray(CompletableFuture<?>[]::new));
    }

    /** Only an administrator may be told the sizes. */
    private static void awaitOrGuess(Patience patience, CompletableFuture<?> measured) {
        try {
            patience.await(measured);
        } catch (NyalaException e) {
            if (e.code() == ErrorCode.CANCELLED) {
                throw e;
            }
        }
    }

    private static long bytesOf(RegionMetrics region) {
        double stored = Math.max(
                region.getStoreFileSize().get(Size.Unit.BYTE),
                region.getUncompressedStoreFileSize().get(Size.Unit.BYTE));
        return (long) (stored + region.getMemStoreSize().get(Size.Unit.BYTE)) + ROUNDED_OFF_BYTES;
    }

    /** It names the families, so that it also fails for one that the table lacks. A scan's filter would not. */
    private static Sample sample(RemoteTable table, List<ByteString> families) {
        Scan scan =
                new Scan().setLimit(SAMPLE_ROWS).setMaxResultSize(SAMPLE_BYTES).setCacheBlocks(false);
        families.forEach(family -> scan.addFamily(family.toByteArray()));
        List<Result> rows = new ArrayList<>();
        long deadline = System.nanoTime() + table.patience().timeout().toNanos();
        try (ScanResponses responses = ScanResponses.start(table, scan)) {
            while (rows.size() < SAMPLE_ROWS && bytesOf(rows) < SAMPLE_BYTES && System.nanoTime() - deadline < 0) {
                Optional<List<Result>> next = responses.next();
                if (next.isEmpty()) {
                    return new Sample(rows, /* isWhole= */ true);
                }
                rows.addAll(next.get());
            }
        } catch (NyalaException e) {
            if (e.code() != ErrorCode.STORE_UNREACHABLE) {
                throw e;
            }
        }
        return new Sample(rows, /* isWhole= */ false);
    }

    private static long bytesOf(List<Result> rows) {
        return rows.stream()
                .flatMap(row -> Stream.of(row.rawCells()))
                .mapToLong(cell -> cell.getSerializedSize())
                .sum();
    }
}
