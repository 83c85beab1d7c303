package io.nyala.hbase.client;

import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import org.apache.hadoop.hbase.TableName;
import org.apache.hadoop.hbase.client.AdvancedScanResultConsumer;
import org.apache.hadoop.hbase.client.AsyncAdmin;
import org.apache.hadoop.hbase.client.AsyncConnection;
import org.apache.hadoop.hbase.client.AsyncTable;

/** A table in HBase, which need not exist. */
public record RemoteTable(AsyncConnection connection, TableName name, Patience patience, Runnable release)
        implements AutoCloseable {
    public AsyncTable<AdvancedScanResultConsumer> rows() {
        return connection.getTable(name);
    }

    public AsyncAdmin admin() {
        return connection.getAdmin();
    }

    public <T> T await(CompletableFuture<T> call) {
        return patience.await(call);
    }

    /** For calls that are only worth a short wait. Closing it does nothing. */
    public RemoteTable withPatienceUpTo(Duration limit) {
        return new RemoteTable(connection, name, patience.upTo(limit), () -> {});
    }

    @Override
    public void close() {
        release.run();
    }
}
