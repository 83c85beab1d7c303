package io.nyala.catalogd.metastore.hive;

import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import io.nyala.metadata.acid.AcidSnapshot;
import io.nyala.metadata.table.TableName;
import java.net.URI;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Gatherers;
import org.apache.hadoop.hive.metastore.api.EnvironmentContext;
import org.apache.hadoop.hive.metastore.api.InsertEventRequestData;

/**
 * A Hive Metastore, through its raw Thrift client and the calls that servers from 2.3 to 4.0 have in common. Hive's own
 * client library is not used, since each release of it works with few releases of the server.
 */
@SuppressWarnings("NullAway") // Thrift marks every getter as nullable, even those of fields that are always set.
public final class ThriftRecords implements Records {
    /** From version 4 on, each engine has statistics of its own. These are the ones that Hive reads. */
    static final String STATISTICS_ENGINE = "hive";

    private static final int RECORDS_PER_CALL = 500;

    private final ThriftPool pool;
    private final ThriftDatabases databases;
    private final ThriftTables tables;
    private final ThriftInsertEvents insertEvents;
    private final ThriftNotifications notifications;

    /** For a metastore without Kerberos. */
    public ThriftRecords(List<URI> addresses, Duration timeout, MeterRegistry metrics) {
        this(addresses, timeout, Optional.empty(), metrics);
    }

    public ThriftRecords(List<URI> addresses, Duration timeout, Optional<MetastoreLogin> login, MeterRegistry metrics) {
        pool = new ThriftPool(addresses, timeout, login, metrics);
        databases = new ThriftDatabases(pool);
        tables = new ThriftTables(pool, databases);
        // A pool of its own, so that the steady reading of the log is not counted among the calls.
        notifications = new ThriftNotifications(new ThriftPool(addresses, timeout, login, new SimpleMeterRegistry()));
        insertEvents = new ThriftInsertEvents(pool);
        metrics.counter(CALLS_METRIC);
    }

    @Override
    public Databases databases() {
        return databases;
    }

    @Override
    public Tables tables() {
        return tables;
    }

    @Override
    public Partitions partitions(TableName table, List<String> keys) {
        return new ThriftPartitions(pool, tables, table, keys);
    }

    @Override
    public Functions functions() {
        return new ThriftFunctions(pool);
    }

    @Override
    public Optional<Keys> keys() {
        return Optional.of(new ThriftKeys(pool));
    }

    @Override
    public AcidSnapshot acidSnapshot(TableName table) {
        notifications.noteTransactional(table);
        return ThriftTransactions.snapshot(pool, table);
    }

    @Override
    public Optional<NotificationLog> notificationLog() {
        return Optional.of(notifications);
    }

    @Override
    public void announceInserts(TableName name, List<InsertEventRequestData> events) {
        insertEvents.fire(name, events);
    }

    @Override
    public void fenceChanges(Runnable fence) {
        pool.fenceWrites(fence);
    }

    @Override
    public void close() {
        notifications.close();
        pool.close();
    }

    static <T> List<List<T>> inCalls(List<T> records) {
        return records.stream().gather(Gatherers.windowFixed(RECORDS_PER_CALL)).toList();
    }

    /** Without this, the metastore lists the files of whatever is altered. */
    static EnvironmentContext keepingStatistics() {
        return new EnvironmentContext(Map.of("DO_NOT_UPDATE_STATS", "true"));
    }

    static EnvironmentContext purging(boolean purge) {
        return new EnvironmentContext(Map.of("ifPurge", purge ? "TRUE" : "FALSE"));
    }
}
