package io.nyala.catalogd.access;

import static java.util.Objects.requireNonNullElse;

import io.nyala.catalogd.metastore.hive.Records;
import io.nyala.metadata.access.Principal;
import io.nyala.metadata.access.Resource;
import io.nyala.metadata.error.NyalaException;
import java.util.Optional;
import org.apache.hadoop.hive.metastore.api.Database;
import org.apache.hadoop.hive.metastore.api.PrincipalType;
import org.apache.hadoop.hive.metastore.api.Table;
import org.jspecify.annotations.Nullable;

/** The owners of databases and tables, straight from the metastore. */
public record RecordedOwners(Records records) {
    /** Empty if it has none, or does not exist. */
    public Optional<Principal> find(Resource resource) {
        try {
            return resource.kind() == Resource.Kind.TABLE
                    ? of(records.tables().get(resource.tableName()))
                    : of(records.databases().get(resource.name()));
        } catch (NyalaException e) {
            if (e.code().isCatalogOutage()) {
                throw e;
            }
            return Optional.empty();
        }
    }

    public static Optional<Principal> of(Table table) {
        return of(table.getOwnerType(), table.getOwner());
    }

    public static Optional<Principal> of(Database database) {
        return of(database.getOwnerType(), database.getOwnerName());
    }

    private static Optional<Principal> of(@Nullable PrincipalType kind, @Nullable String name) {
        return Principal.ofOwner(kind == null ? "" : kind.name(), requireNonNullElse(name, ""));
    }
}
