package io.nyala.catalogd.endpoint;

import io.nyala.catalogd.metastore.Metastore;
import io.nyala.catalogd.metastore.hive.Records;
import io.nyala.metadata.access.Need;
import io.nyala.metadata.access.Resource;
import io.nyala.metadata.error.ErrorCode;
import io.nyala.metadata.error.NyalaException;
import io.nyala.metadata.table.TableName;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import org.apache.hadoop.hive.metastore.api.Database;
import org.apache.hadoop.hive.metastore.api.DatabaseType;
import org.apache.hadoop.hive.metastore.api.Function;
import org.apache.hadoop.hive.metastore.api.MetaException;
import org.apache.thrift.TException;
import org.jspecify.annotations.Nullable;

/** Reads and changes databases as a metastore does. */
@SuppressWarnings("NullAway") // Thrift marks every getter as nullable, even those of fields that are always set.
record ServedDatabases(Records records, Metastore metastore, ServedTables tables, Changes changes) {
    List<String> names(@Nullable String pattern) {
        return records.databases().names().stream()
                .filter(Wildcards.ofNames(Names.withoutCatalog(pattern)))
                .filter(Caller.current()::seesDatabase)
                .toList();
    }

    Database get(String name) {
        if (!Caller.current().seesDatabase(name)) {
            throw Records.unknownDatabase(name);
        }
        Database database = records.databases().get(name);
        database.setCatalogName(Names.CATALOG);
        return database;
    }

    void create(Database database) throws TException {
        String name = Names.database(database.getCatalogName(), database.getName());
        Names.checkNew(name);
        if (database.getType() == DatabaseType.REMOTE) {
            throw new MetaException("remote databases are not served by Nyala's catalogd");
        }
        database.setName(name);
        database.setCatalogName(Names.CATALOG);
        Caller.current().checkNew(database);
        changes.checkReachable(database.getLocationUri());
        changes.toDatabase(name, /* dropsIt= */ false, () -> records.databases().create(database));
    }

    void alter(String name, Database wanted) throws TException {
        if (!name.equals(Names.database(wanted.getCatalogName(), wanted.getName()))) {
            throw new MetaException("database `" + name + "` cannot be renamed");
        }
        Caller caller = Caller.current();
        caller.require(Need.ALTER, Resource.database(name));
        changes.toDatabase(
                name,
                /* dropsIt= */ false,
                () -> records.databases().change(name, stored -> {
                    Database before = stored.deepCopy();
                    stored.setParameters(wanted.getParameters());
                    Optional.ofNullable(wanted.getDescription()).ifPresent(stored::setDescription);
                    Optional.ofNullable(wanted.getLocationUri()).ifPresent(stored::setLocationUri);
                    Optional.ofNullable(wanted.getManagedLocationUri()).ifPresent(stored::setManagedLocationUri);
                    Optional.ofNullable(wanted.getOwnerName()).ifPresent(stored::setOwnerName);
                    Optional.ofNullable(wanted.getOwnerType()).ifPresent(stored::setOwnerType);
                    caller.checkChange(before, stored);
                }));
    }

    void drop(String name, boolean deleteData, boolean cascade) throws TException {
        Caller.current().require(Need.DROP, Resource.database(name));
        boolean dropsTables = cascade && metastore.dropsItsTables(name);
        if (dropsTables) {
            for (String table : records.tables().names(name)) {
                dropUnlessGone(new TableName(name, table), deleteData);
            }
        }
        changes.toDatabase(
                name,
                /* dropsIt= */ true,
                () -> {
                    if (dropsTables && !deleteData) {
                        // Only records go this way, so a table that was made meanwhile keeps its files too.
                        records.databases().drop(name, /* cascade= */ true);
                    } else {
                        metastore.dropDatabase(name, cascade);
                    }
                });
    }

    private void dropUnlessGone(TableName table, boolean deleteData) throws TException {
        try {
            tables.drop(table, deleteData, /* purge= */ false);
        } catch (NyalaException e) {
            if (e.code() != ErrorCode.UNKNOWN_TABLE) {
                throw e;
            }
        }
    }

    List<Function> functions(String database, @Nullable String pattern) {
        Predicate<String> isWanted = Wildcards.ofNames(pattern);
        return visibleFunctions(database).stream()
                .filter(function -> isWanted.test(function.getFunctionName()))
                .toList();
    }

    /** Hive's library asks for these before anything else, so a database whose functions are hidden must not fail it. */
    List<Function> allFunctions() {
        List<Function> functions = new ArrayList<>();
        for (String database : records.databases().names()) {
            try {
                functions.addAll(visibleFunctions(database));
            } catch (NyalaException e) {
                if (e.code() != ErrorCode.METASTORE_DENIED) {
                    throw e;
                }
            }
        }
        return functions;
    }

    private List<Function> visibleFunctions(String database) {
        return Caller.current().holds(Need.VIEW_METADATA, Resource.database(database))
                ? records.functions().all(database)
                : List.of();
    }
}
