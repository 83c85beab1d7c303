package io.nyala.catalogd.access;

import static io.nyala.catalogd.access.GuardedRecords.visible;

import io.nyala.catalogd.metastore.hive.HiveTables;
import io.nyala.catalogd.metastore.hive.Records;
import io.nyala.metadata.access.Resource;
import io.nyala.metadata.table.TableName;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.hadoop.hive.metastore.api.ColumnStatisticsObj;
import org.apache.hadoop.hive.metastore.api.FieldSchema;
import org.apache.hadoop.hive.metastore.api.Table;

/** The tables of {@link GuardedRecords}. */
@SuppressWarnings("NullAway") // Thrift marks every getter as nullable, even those of fields that are always set.
record GuardedTables(Records.Tables stored, GrantKeeper grants) implements Records.Tables {
    @Override
    public List<String> names(String database) {
        return stored.names(visible(database));
    }

    @Override
    public List<String> viewNames(String database) {
        return stored.viewNames(visible(database));
    }

    @Override
    public List<Table> all(String database) {
        return stored.all(visible(database));
    }

    @Override
    public List<Table> some(String database, List<String> names) {
        return stored.some(visible(database), names);
    }

    @Override
    public Table get(TableName name) {
        return stored.get(visible(name));
    }

    @Override
    public void create(Table table) {
        makeWayFor(HiveTables.nameOf(table));
        stored.create(table);
    }

    void makeWayFor(TableName name) {
        grants.beforeCreating(Resource.table(visible(name)), () -> stored.get(name));
    }

    @Override
    public Table change(TableName name, Consumer<Table> edit) {
        return following(name, edit, watched -> stored.change(name, watched));
    }

    @Override
    public Table changeGuarded(TableName name, String guard, Consumer<Table> edit) {
        return following(name, edit, watched -> stored.changeGuarded(name, guard, watched));
    }

    private Table following(TableName name, Consumer<Table> edit, Function<Consumer<Table>, Table> change) {
        var _ = visible(name);
        Set<String> lost = new HashSet<>();
        Table changed = change.apply(table -> {
            lost.clear();
            lost.addAll(columns(table));
            edit.accept(table);
            lost.removeAll(columns(table));
            if (!HiveTables.nameOf(table).equals(name)) {
                makeWayFor(HiveTables.nameOf(table));
            }
        });
        lost.forEach(column -> grants.afterDropping(Resource.column(name, column)));
        if (!HiveTables.nameOf(changed).equals(name)) {
            grants.afterRenaming(name, HiveTables.nameOf(changed));
        }
        return changed;
    }

    private static Set<String> columns(Table table) {
        return Stream.of(table.isSetSd() ? table.getSd().getCols() : null, table.getPartitionKeys())
                .flatMap(Stream::ofNullable)
                .flatMap(List::stream)
                .map(FieldSchema::getName)
                .map(name -> name.toLowerCase(Locale.ROOT))
                .collect(Collectors.toSet());
    }

    @Override
    public void drop(TableName name, boolean deleteData, boolean purge) {
        stored.drop(visible(name), deleteData, purge);
        grants.afterDropping(Resource.table(name));
    }

    @Override
    public List<ColumnStatisticsObj> statistics(TableName name, List<String> columns) {
        return stored.statistics(visible(name), columns);
    }

    @Override
    public void storeStatistics(TableName name, List<ColumnStatisticsObj> columns) {
        stored.storeStatistics(visible(name), columns);
    }

    @Override
    public void deleteStatistics(TableName name, List<String> columns) {
        stored.deleteStatistics(visible(name), columns);
    }
}
