package io.nyala.hbase.client;

import java.util.concurrent.CompletableFuture;
import org.apache.hadoop.hbase.TableName;
import org.apache.hadoop.hbase.client.AdvancedScanResultConsumer;
import org.apache.hadoop.hbase.client.AsyncAdmin;
import org.apache.hadoop.hbase.client.AsyncConnection;
import org.apache.hadoop.hbase.client.AsyncTable;

/** A table in HBase, which need not exist. */
public record RemoteTable(AsyncConnection connection, TableName name, Patience patience) {
    public AsyncTable<AdvancedScanResultConsumer> rows() {
        return connection.getTable(name);
    }

    public AsyncAdmin admin() {
        return connection.getAdmin();
    }

    public <T> T await(CompletableFuture<T> call) {
        return patience.await(call);
    }
}
