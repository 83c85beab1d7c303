package io.nyala.server.catalog;

import io.nyala.metadata.wire.CatalogScopes;
import io.nyala.proto.CatalogProto.CatalogChange;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Supplier;

/** Databases that were seen to exist, so that USE needs neither catalogd nor the metastore. */
final class KnownDatabases {
    private final Set<String> names = new HashSet<>();
    private long changes;

    synchronized boolean contains(String name) {
        return names.contains(name);
    }

    /** Makes a call to catalogd, and notes the databases that its answer proves, unless a change overtook it. */
    <T> T confirm(Supplier<T> call, Function<T, List<String>> proven) {
        long changesBefore;
        synchronized (this) {
            changesBefore = changes;
        }
        T answer = call.get();
        synchronized (this) {
            if (changes == changesBefore) {
                names.addAll(proven.apply(answer));
            }
        }
        return answer;
    }

    synchronized void apply(CatalogChange change) {
        changes++;
        if (change.getScope().equals(CatalogScopes.EVERYTHING)) {
            names.clear();
        } else {
            names.remove(change.getScope().getDatabase());
        }
    }
}
