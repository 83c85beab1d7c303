package io.nyala.catalogd.metastore.hive;

import static io.nyala.metadata.filesystem.FileSystemTraits.canonical;
import static java.util.Objects.requireNonNullElse;

import io.nyala.catalogd.metastore.PartitionDirectories;
import io.nyala.catalogd.metastore.WriteRecords.Tenant;
import io.nyala.metadata.error.ErrorCode;
import io.nyala.metadata.error.NyalaException;
import io.nyala.metadata.filesystem.FileSystemTraits;
import io.nyala.metadata.table.TableName;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.hive.metastore.api.Table;

/** Finds the tables that lie at some directories. A metastore cannot search by location, so this reads all tables. */
@SuppressWarnings("NullAway") // Thrift marks every getter as nullable, even those of fields that are always set.
record HiveTenants(Records records, Set<Path> directories) {
    /** Empty if it has none. */
    static String location(Table table) {
        return table.isSetSd() ? requireNonNullElse(table.getSd().getLocation(), "") : "";
    }

    HiveTenants {
        directories = directories.stream().map(FileSystemTraits::canonical).collect(Collectors.toSet());
    }

    Optional<Tenant> otherThan(TableName written) {
        Set<Path> above = PartitionDirectories.above(directories);
        for (String database : records.databases().names()) {
            for (Table table : records.tables().all(database)) {
                TableName name = new TableName(database, table.getTableName());
                if (name.equals(written) || location(table).isEmpty()) {
                    continue;
                }
                List<String> locations = new ArrayList<>(List.of(location(table)));
                if (table.getPartitionKeysSize() > 0
                        && (database.equals(written.database())
                                || above.contains(canonical(new Path(location(table)))))) {
                    locations.addAll(partitionLocations(name, table));
                }
                for (String location : locations) {
                    if (directories.contains(canonical(new Path(location)))) {
                        return Optional.of(new Tenant(name, location));
                    }
                }
            }
        }
        return Optional.empty();
    }

    private List<String> partitionLocations(TableName name, Table table) {
        try {
            return new HivePartitions(records, name, table)
                    .stored().all().stream()
                            .filter(partition ->
                                    partition.isSetSd() && partition.getSd().isSetLocation())
                            .map(partition -> partition.getSd().getLocation())
                            .toList();
        } catch (NyalaException e) {
            if (e.code() == ErrorCode.UNKNOWN_TABLE || e.code() == ErrorCode.UNKNOWN_DATABASE) {
                return List.of();
            }
            throw e;
        }
    }
}
