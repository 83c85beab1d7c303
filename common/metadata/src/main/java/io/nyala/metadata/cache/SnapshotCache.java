package io.nyala.metadata.cache;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import io.nyala.metadata.error.NyalaException;
import io.nyala.metadata.table.TableName;
import io.nyala.metadata.table.TableSnapshot;
import io.nyala.metadata.wire.CatalogScopes;
import io.nyala.proto.CatalogProto.CatalogChange;
import io.nyala.proto.CatalogProto.CatalogScope;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Tables, loaded on demand. Callers that ask for one table at the same time share its load, and a failure is not
 * remembered. A load that a change overtakes still answers those who were waiting for it, and is kept only if it proves
 * newer than the change, as when news of a change comes late or twice.
 */
public final class SnapshotCache {
    private final Function<TableName, TableSnapshot> loader;
    private final Cache<TableName, TableSnapshot> loaded;
    // These two are guarded by this, as are all writes to `loaded`.
    private final Set<Load> running = new HashSet<>();
    private final Map<TableName, Load> shareable = new HashMap<>();

    private static final class Load {
        final TableName name;
        final CompletableFuture<TableSnapshot> result = new CompletableFuture<>();
        final List<CatalogChange> overtakenBy = new ArrayList<>();

        Load(TableName name) {
            this.name = name;
        }
    }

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
        for (Load load : running) {
            if (CatalogScopes.covers(scope, load.name)) {
                load.overtakenBy.add(change);
                shareable.remove(load.name);
            }
        }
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
        Load load = shareable.get(name);
        if (load == null) {
            Load started = new Load(name);
            Thread.ofVirtual().name("load " + name).start(() -> run(started));
            running.add(started);
            shareable.put(name, started);
            return started.result;
        }
        return load.result;
    }

    private void run(Load load) {
        try {
            TableSnapshot table = loader.apply(load.name);
            end(load, table);
            load.result.complete(table);
        } catch (RuntimeException | Error e) {
            end(load, null);
            load.result.completeExceptionally(e);
        }
    }

    private synchronized void end(Load load, @Nullable TableSnapshot table) {
        running.remove(load);
        shareable.remove(load.name, load);
        if (table != null && load.overtakenBy.stream().allMatch(change -> isNewer(table, change))) {
            loaded.put(load.name, table);
        }
    }
}
