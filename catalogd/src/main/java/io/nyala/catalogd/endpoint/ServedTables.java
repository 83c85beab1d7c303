package io.nyala.catalogd.endpoint;

import io.nyala.catalogd.cache.TableChange;
import io.nyala.catalogd.metastore.Metastore;
import io.nyala.catalogd.metastore.hive.HiveTables;
import io.nyala.catalogd.metastore.hive.Records;
import io.nyala.metadata.access.Need;
import io.nyala.metadata.access.Resource;
import io.nyala.metadata.error.ErrorCode;
import io.nyala.metadata.error.NyalaException;
import io.nyala.metadata.table.TableName;
import io.nyala.proto.CatalogProto.DdlRequest;
import java.util.Comparator;
import java.util.List;
import java.util.function.Consumer;
import org.apache.hadoop.hive.metastore.api.InvalidObjectException;
import org.apache.hadoop.hive.metastore.api.InvalidOperationException;
import org.apache.hadoop.hive.metastore.api.Table;
import org.apache.thrift.TException;
import org.jspecify.annotations.Nullable;

/** Reads and changes tables and views as a metastore does. */
@SuppressWarnings("NullAway") // Thrift marks every getter as nullable, even those of fields that are always set.
record ServedTables(Records records, Metastore metastore, Changes changes) {
    /** None for a database that does not exist. */
    List<String> names(String database, @Nullable String pattern, @Nullable String type) {
        if (type != null && !type.equals(HiveTables.VIEW_TYPE)) {
            return some(database, null, pattern).stream()
                    .filter(table -> type.equals(table.getTableType()))
                    .map(Table::getTableName)
                    .toList();
        }
        try {
            List<String> all = type == null
                    ? records.tables().names(database)
                    : records.tables().viewNames(database);
            return Caller.current()
                    .visible(
                            Need.ANY,
                            database,
                            all.stream().filter(Wildcards.ofNames(pattern)).toList(),
                            records.tables());
        } catch (NyalaException e) {
            if (e.code() == ErrorCode.UNKNOWN_DATABASE) {
                return List.of();
            }
            throw e;
        }
    }

    /** Those that exist, by name. Without names, all that match. */
    List<Table> some(String database, @Nullable List<String> names, @Nullable String pattern) {
        List<String> wanted = (names == null ? names(database, null, null) : names)
                .stream()
                        .map(name -> Names.table(database, name).table())
                        .distinct()
                        .filter(Wildcards.ofNames(pattern))
                        .toList();
        Caller caller = Caller.current();
        return records
                .tables()
                .some(database, caller.visible(Need.VIEW_METADATA, database, wanted, records.tables()))
                .stream()
                .map(caller::censored)
                .map(TableForm::complete)
                .sorted(Comparator.comparing(Table::getTableName))
                .toList();
    }

    Table get(TableName name) {
        Caller.current().checkSees(name);
        return Caller.current().censored(TableForm.complete(records.tables().get(name)));
    }

    void create(Table table) throws TException {
        TableName name = TableForm.normalise(table);
        Names.checkNew(name.table());
        if (!table.isSetTableType()) {
            table.setTableType(HiveTables.MANAGED_TYPE);
        }
        if (table.isTemporary()) {
            throw new InvalidObjectException("a temporary table belongs to its session, not to the metastore");
        }
        // The client may have copied the record of another table.
        table.unsetId();
        try {
            Caller.current().checkNew(table, records);
            changes.checkReachable(table.getSd().getLocation());
            changes.toTable(name, TableChange.WHOLE, () -> records.tables().create(table));
        } catch (NyalaException e) {
            if (e.code() == ErrorCode.UNKNOWN_DATABASE) {
                throw new InvalidObjectException(e.detail());
            }
            throw e;
        }
    }

    void alter(TableName name, TableAlteration alteration) throws TException {
        TableName newName = TableForm.normalise(alteration.wanted());
        Caller caller = Caller.current();
        caller.checkMayAlter(name);
        if (!newName.equals(name)) {
            caller.require(Need.ALL, Resource.table(name));
            caller.require(Need.CREATE, Resource.database(newName.database()));
        }
        Consumer<Table> edit = stored -> {
            Table before = stored.deepCopy();
            alteration.applyTo(stored);
            caller.checkChange(before, stored);
        };
        // Any property can decide how the partitions are read, so all are read again.
        changes.toTable(name, TableChange.WHOLE, () -> {
            if (!newName.equals(name)) {
                checkFree(newName);
            }
            Table changed = alteration
                    .expected()
                    .map(expected -> records.tables().changeGuarded(name, expected.key(), edit))
                    .orElseGet(() -> records.tables().change(name, edit));
            if (alteration.cascade() && changed.getPartitionKeysSize() > 0) {
                new ServedPartitions(records, changed).adoptColumnsOfTable();
            }
        });
    }

    private void checkFree(TableName name) throws InvalidOperationException {
        Names.checkNew(name.table());
        if (records.tables().names(name.database()).contains(name.table())) {
            // Iceberg looks for these words.
            throw new InvalidOperationException("new table " + name + " already exists");
        }
    }

    /** Only the record of a table that a store keeps is dropped. The rest is up to the client, as with Hive. */
    void drop(TableName name, boolean deleteData, boolean purge) throws TException {
        Caller.current().require(Need.DROP, Resource.table(name));
        changes.toTable(
                name,
                TableChange.WHOLE,
                () -> metastore.dropTable(
                        name,
                        DdlRequest.DropTable.newBuilder()
                                .setView(HiveTables.isView(records.tables().get(name)))
                                .setKeepFiles(!deleteData)
                                .setPurge(purge)
                                .build()));
    }
}
