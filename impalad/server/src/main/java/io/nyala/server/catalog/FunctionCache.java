package io.nyala.server.catalog;

import io.nyala.metadata.function.UserFunction;
import io.nyala.metadata.wire.CatalogScopes;
import io.nyala.proto.CatalogProto.CatalogScope;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The users' functions of each database. That a function is missing is never cached. */
final class FunctionCache {
    private final CatalogClient client;
    private final Map<String, List<UserFunction>> byDatabase = new HashMap<>();
    private long changes;

    FunctionCache(CatalogClient client) {
        this.client = client;
    }

    /** The overloads of a function, of which there may be none. */
    List<UserFunction> find(String database, String name) {
        List<UserFunction> cached;
        synchronized (this) {
            cached = named(byDatabase.getOrDefault(database, List.of()), name);
        }
        return cached.isEmpty() ? named(fetch(database), name) : cached;
    }

    /** Asks catalogd, and keeps its answer unless a change overtook it. */
    List<UserFunction> fetch(String database) {
        long changesBefore;
        synchronized (this) {
            changesBefore = changes;
        }
        List<UserFunction> functions = client.functions(database);
        synchronized (this) {
            if (changes == changesBefore) {
                byDatabase.put(database, functions);
            }
        }
        return functions;
    }

    synchronized void forget(CatalogScope scope) {
        changes++;
        byDatabase
                .keySet()
                .removeIf(database -> scope.equals(CatalogScopes.EVERYTHING)
                        || scope.getDatabase().equals(database));
    }

    private static List<UserFunction> named(List<UserFunction> functions, String name) {
        return functions.stream()
                .filter(function -> function.name().equals(name))
                .toList();
    }
}
