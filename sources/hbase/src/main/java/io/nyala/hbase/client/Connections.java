package io.nyala.hbase.client;

import io.nyala.hbase.table.TableRecord;
import io.nyala.metadata.error.NyalaException;
import io.nyala.metadata.filesystem.FileSystems;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.hadoop.hbase.TableName;

/** A daemon's connection to each HBase cluster. Any thread may call it. */
public final class Connections implements AutoCloseable {
    private record Cluster(Map<String, String> settings, Duration timeout) {}

    private final ClientSettings settings;
    private final Map<Cluster, SharedConnection> current = new ConcurrentHashMap<>();

    public Connections(FileSystems fileSystems) {
        settings = new ClientSettings(fileSystems.configuration(), System.getenv());
    }

    /** Blocks. The caller closes it. */
    public RemoteTable open(TableRecord table) {
        TableName name = table.checked(() -> TableName.valueOf(table.hbaseName()));
        Map<String, String> own = new HashMap<>(table.properties());
        own.keySet().retainAll(ClientSettings.OF_TABLES);
        Object user = new Object();
        SharedConnection shared = current.compute(
                new Cluster(own, table.timeout()),
                (cluster, last) -> last != null && last.admit(user) ? last : connect(cluster, user));
        Patience patience = new Patience(shared.address(), table.hbaseName(), table.timeout(), shared::noteOutage);
        try {
            return new RemoteTable(patience.await(shared.connection()), name, patience, () -> shared.release(user));
        } catch (NyalaException e) {
            shared.release(user);
            throw e;
        }
    }

    private SharedConnection connect(Cluster cluster, Object user) {
        SharedConnection fresh = new SharedConnection(settings.with(cluster.settings(), cluster.timeout()));
        // If it has failed already, waiting for it says why.
        var _ = fresh.admit(user);
        return fresh;
    }

    @Override
    public void close() {
        current.values().forEach(SharedConnection::retire);
    }

    /** Whether both records name the same table, and say the same about where its cluster is. */
    public static boolean leadToOneTable(TableRecord one, TableRecord other) {
        return one.hbaseName().equals(other.hbaseName())
                && ClientSettings.OF_TABLES.stream()
                        .allMatch(key -> Objects.equals(
                                one.properties().get(key), other.properties().get(key)));
    }
}
