package io.nyala.kudu.catalog;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.nyala.kudu.KuduPredicates;
import io.nyala.kudu.TabletScan;
import io.nyala.metadata.error.NyalaException;
import io.nyala.metadata.source.StorePieces;
import io.nyala.metadata.table.FileDescriptor.Replica;
import io.nyala.metadata.table.PartitionDescriptor;
import io.nyala.metadata.table.TableDescriptor;
import io.nyala.proto.SourceProto.Condition;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import org.apache.kudu.client.AsyncKuduScanner.ReadMode;
import org.apache.kudu.client.KuduScanToken;
import org.apache.kudu.client.KuduScanner;
import org.apache.kudu.client.KuduTable;
import org.apache.kudu.client.LocatedTablet;

/**
 * Makes a piece of each tablet that the conditions leave, all at one snapshot. Each is read from its leader, since a
 * follower learns only with the next heartbeat that it has all rows up to now.
 */
record ScanPlanner(StoredTable stored, TableDescriptor described, int tablets) {

    List<PartitionDescriptor> plan(List<Condition> conditions) {
        KuduTable table = stored.open();
        List<KuduScanToken> tokens = stored.call("plan the scan of", () -> tokens(table, conditions));
        long snapshot = snapshot(tokens);
        OptionalLong rows = described.rowCount().stream()
                .map(all -> Math.ceilDiv(all, Math.max(1, Math.max(tablets, tokens.size()))))
                .findAny();
        Map<String, List<Replica>> byHost = new HashMap<>();
        return tokens.stream()
                .map(token -> StorePieces.of(
                        stored.location(),
                        new String(token.getTablet().getTabletId(), UTF_8),
                        rows.orElse(1) * table.getSchema().getRowSize(),
                        rows,
                        leader(token)
                                .map(leader -> byHost.computeIfAbsent(
                                        leader.getRpcHost(),
                                        host -> StorePieces.replicaAt(host).stream()
                                                .toList()))
                                .orElse(List.of()),
                        new TabletScan(snapshot, stored.call("plan the scan of", token::serialize)).encode()))
                .toList();
    }

    private List<KuduScanToken> tokens(KuduTable table, List<Condition> conditions) {
        KuduScanToken.KuduScanTokenBuilder tokens =
                stored.client().newScanTokenBuilder(table).setProjectedColumnIndexes(List.of());
        conditions.stream()
                .flatMap(condition -> KuduPredicates.of(condition, table.getSchema()))
                .forEach(tokens::addPredicate);
        return tokens.build();
    }

    /**
     * A time after every write that these tablets have had, and before any that they will have. So a scan sees all
     * earlier statements and not its own, however the clocks of the machines differ.
     *
     * <p>Each answer of a server carries its time, of which the client keeps the latest. Each request carries that, and
     * the server moves its own clock past it: hence the second round.
     */
    private long snapshot(List<KuduScanToken> tokens) {
        Map<String, KuduScanToken> byServer = new HashMap<>();
        tokens.forEach(token -> byServer.putIfAbsent(
                leader(token)
                        .map(leader -> leader.getRpcHost() + ":" + leader.getRpcPort())
                        .orElseGet(() -> new String(token.getTablet().getTabletId(), UTF_8)),
                token));
        exchangeTimes(byServer.values());
        long snapshot = stored.client().getLastPropagatedTimestamp();
        exchangeTimes(byServer.values());
        return snapshot;
    }

    private void exchangeTimes(Collection<KuduScanToken> tokens) {
        try (ExecutorService threads = Executors.newVirtualThreadPerTaskExecutor()) {
            CompletableFuture.allOf(tokens.stream()
                            .map(token -> CompletableFuture.runAsync(() -> exchangeTime(token), threads))
                            .toArray(CompletableFuture<?>[]::new))
                    .join();
        } catch (CompletionException e) {
            throw NyalaException.from(e);
        }
    }

    /** By a scan that asks for no rows. */
    private void exchangeTime(KuduScanToken token) {
        var _ = stored.call("reach a tablet of", () -> {
            KuduScanner scanner = KuduScanToken.deserializeIntoScannerBuilder(token.serialize(), stored.client())
                    .readMode(ReadMode.READ_AT_SNAPSHOT)
                    .batchSizeBytes(0)
                    .build();
            var _ = scanner.nextRows();
            scanner.close();
            return scanner;
        });
    }

    private static Optional<LocatedTablet.Replica> leader(KuduScanToken token) {
        return Optional.ofNullable(token.getTablet().getLeaderReplica());
    }
}
