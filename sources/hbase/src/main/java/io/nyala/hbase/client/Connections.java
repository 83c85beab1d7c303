package io.nyala.hbase.client;

import io.nyala.hbase.table.TableRecord;
import io.nyala.metadata.filesystem.FileSystems;
import java.io.IOException;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hbase.TableName;
import org.apache.hadoop.hbase.client.AsyncConnection;
import org.apache.hadoop.hbase.client.ConnectionFactory;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** A daemon's one connection to each HBase cluster, which outlives that cluster's restarts. Any thread may call it. */
public final class Connections implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(Connections.class);

    private record Cluster(Map<String, String> settings, Duration timeout) {}

    private record Attempt(String address, CompletableFuture<AsyncConnection> connection) {}

    private final ClientSettings settings;
    private final Map<Cluster, Attempt> attempts = new ConcurrentHashMap<>();

    public Connections(FileSystems fileSystems) {
        settings = new ClientSettings(fileSystems.configuration(), System.getenv());
    }

    /** Blocks. */
    public RemoteTable open(TableRecord table) {
        TableName name = table.checked(() -> TableName.valueOf(table.hbaseName()));
        Map<String, String> own = new HashMap<>(table.properties());
        own.keySet().retainAll(ClientSettings.OF_TABLES);
        Attempt attempt = attempts.compute(
                new Cluster(own, table.timeout()),
                (cluster, last) ->
                        last == null || last.connection().isCompletedExceptionally() ? connect(cluster) : last);
        Patience patience = new Patience(attempt.address(), table.hbaseName(), table.timeout());
        return new RemoteTable(patience.await(attempt.connection()), name, patience);
    }

    /** On a thread of its own, so that one query's cancellation does not reach the others that wait. */
    private Attempt connect(Cluster cluster) {
        Configuration chosen = settings.with(cluster.settings(), cluster.timeout());
        return new Attempt(
                ClientSettings.address(chosen).orElseThrow(),
                CompletableFuture.completedFuture(chosen)
                        .thenComposeAsync(
                                ConnectionFactory::createAsyncConnection,
                                task -> Thread.ofPlatform()
                                        .daemon()
                                        .name("hbase-connect")
                                        .start(task)));
    }

    @Override
    public void close() {
        for (Attempt attempt : attempts.values()) {
            var _ = attempt.connection().thenAccept(Connections::closeQuietly);
        }
    }

    private static void closeQuietly(AsyncConnection connection) {
        try {
            connection.close();
        } catch (IOException e) {
            LOG.warn("Cannot close a connection to HBase", e);
        }
    }
}
