package io.nyala.catalogd.cache;

import com.github.benmanes.caffeine.cache.Caffeine;
import com.github.benmanes.caffeine.cache.LoadingCache;
import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.MeterRegistry;
import io.nyala.metadata.cache.SnapshotCache;
import io.nyala.metadata.error.ErrorCode;
import io.nyala.metadata.error.NyalaException;
import io.nyala.metadata.table.TableName;
import io.nyala.metadata.table.TableSnapshot;
import io.nyala.proto.CatalogProto.CatalogChange;
import io.nyala.proto.CatalogProto.CatalogScope;
import java.util.concurrent.locks.ReadWriteLock;
import java.util.concurrent.locks.ReentrantReadWriteLock;

/** The tables that have been asked for, in up to half of the heap. */
public final class TableCache {
    private final ChangeLog changes;
    private final SnapshotCache tables;
    private final LoadingCache<TableName, ReadWriteLock> locks =
            Caffeine.newBuilder().weakValues().build(_ -> new ReentrantReadWriteLock());

    public TableCache(TableLoader loader, ChangeLog changes, MeterRegistry metrics) {
        this.changes = changes;
        Counter loads = metrics.counter("catalog.table.loads");
        tables = new SnapshotCache(Runtime.getRuntime().maxMemory() / 2, name -> {
            loads.increment();
            ReadWriteLock lock = locks.get(name);
            lock.readLock().lock();
            try {
                return loader.load(name, changes.serviceId(), changes.nextVersion());
            } finally {
                lock.readLock().unlock();
            }
        });
        Gauge.builder("catalog.tables.cached", tables::size).register(metrics);
    }

    public TableSnapshot get(TableName name) {
        try {
            return tables.get(name);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new NyalaException(ErrorCode.CANCELLED, "the load of " + name + " was interrupted", e);
        }
    }

    /** Runs a change of a table's files, so that no load sees half of it. Changes of one table take turns. */
    public void whileNotLoading(TableName name, Runnable change) {
        ReadWriteLock lock = locks.get(name);
        lock.writeLock().lock();
        try {
            change.run();
        } finally {
            lock.writeLock().unlock();
        }
    }

    /** Forgets the tables in the scope, those being loaded too, and announces it. */
    public CatalogChange invalidate(CatalogScope scope) {
        return changes.record(scope, tables::apply);
    }
}
