package io.nyala.metadata.cache;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import io.nyala.metadata.error.NyalaException;
import io.nyala.metadata.table.TableName;
import io.nyala.metadata.table.TableSnapshot;
import io.nyala.metadata.wire.CatalogScopes;
import io.nyala.proto.CatalogProto.CatalogChange;
import io.nyala.proto.CatalogProto.CatalogScope;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.function.Function;

/**
 * Tables, loaded on demand. Callers that ask for one table at the same time share its load, and a failure is not
 * remembered. A load that a change overtakes still answers those who were waiting for it, but is not kept.
 */
public final class SnapshotCache {
    private final Function<TableName, TableSnapshot> loader;
    private final Cache<TableName, TableSnapshot> loaded;
    /** Guarded by this, as are all writes to {@code loaded}. */
    private final Map<TableName, CompletableFuture<TableSnapshot>> loading = new HashMap<>();

    public SnapshotCache(long maxBytes, Function<TableName, TableSnapshot> loader) {
        this.loader = loader;
        this.loaded = Caffeine.newBuilder()
                .maximumWeight(maxBytes / 1024)
                .weigher((TableName _, TableSnapshot table) -> table.weight())
                .build();
    }

    /** A caller that is interrupted stops waiting, and the load goes on for the others. */
    public TableSnapshot get(TableName name) throws InterruptedException {
        TableSnapshot table = loaded.getIfPresent(name);
        try {
            return table != null ? table : startLoad(name).get();
        } catch (ExecutionException e) {
            throw NyalaException.from(e);
        }
    }

    public long size() {
        return loaded.estimatedSize();
    }

    /** Forgets the tables that the change has made stale. Never blocks on a load. */
    public synchronized void apply(CatalogChange change) {
        CatalogScope scope = change.getScope();
        loading.keySet().removeIf(name -> CatalogScopes.covers(scope, name));
        Iterable<TableName> candidates = CatalogScopes.isTable(scope)
                ? List.of(CatalogScopes.tableName(scope))
                : loaded.asMap().keySet();
        for (TableName name : candidates) {
            if (CatalogScopes.covers(scope, name)) {
                loaded.asMap().computeIfPresent(name, (_, table) -> isNewer(table, change) ? table : null);
            }
        }
    }

    private static boolean isNewer(TableSnapshot table, CatalogChange change) {
        return table.serviceId().equals(change.getServiceId()) && table.table().version() > change.getVersion();
    }

    private synchronized CompletableFuture<TableSnapshot> startLoad(TableName name) {
        TableSnapshot table = loaded.getIfPresent(name);
        if (table != null) {
            return CompletableFuture.completedFuture(table);
        }
        return loading.computeIfAbsent(name, _ -> {
            CompletableFuture<TableSnapshot> result = new CompletableFuture<>();
            Thread.ofVirtual().name("load " + name).start(() -> load(name, result));
            return result;
        });
    }

    private void load(TableName name, CompletableFuture<TableSnapshot> result) {
        try {
            TableSnapshot table = loader.apply(name);
            synchronized (this) {
                if (loading.remove(name, result)) {
                    loaded.put(name, table);
                }
            }
            result.complete(table);
        } catch (RuntimeException | Error e) {
            synchronized (this) {
                loading.remove(name, result);
            }
            result.completeExceptionally(e);
        }
    }
}
