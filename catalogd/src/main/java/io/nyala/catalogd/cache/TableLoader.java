package io.nyala.catalogd.cache;

import io.nyala.catalogd.metastore.Metastore;
import io.nyala.metadata.listing.FileLister;
import io.nyala.metadata.table.ColumnDescriptor;
import io.nyala.metadata.table.ColumnStatistics;
import io.nyala.metadata.table.PartitionDescriptor;
import io.nyala.metadata.table.TableDescriptor;
import io.nyala.metadata.table.TableName;
import io.nyala.metadata.table.TableSnapshot;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Gatherers;

/** Reads a table's definition and partitions from the metastore, and its files from their file systems. */
public final class TableLoader {
    private final Metastore metastore;
    private final FileLister lister;
    private final int listingsAtOnce;

    public TableLoader(Metastore metastore, FileLister lister, int listingsAtOnce) {
        this.metastore = metastore;
        this.lister = lister;
        this.listingsAtOnce = listingsAtOnce;
    }

    TableSnapshot load(TableName name, String serviceId, long version) {
        TableDescriptor table = metastore.table(name, version);
        if (table.unsupportedFeature().isPresent() || table.isView()) {
            return new TableSnapshot(serviceId, table, List.of());
        }
        List<PartitionDescriptor> unlisted = table.isPartitioned()
                ? metastore.partitions(table)
                : List.of(new PartitionDescriptor(
                        List.of(),
                        table.location(),
                        table.format(),
                        List.of(),
                        table.rowCount(),
                        table.serdeProperties()));
        List<PartitionDescriptor> partitions = unlisted.stream()
                .gather(Gatherers.mapConcurrent(listingsAtOnce, this::withFiles))
                .toList();
        return new TableSnapshot(serviceId, withPartitionStatistics(table, partitions), partitions);
    }

    private PartitionDescriptor withFiles(PartitionDescriptor partition) {
        return partition.withFiles(lister.list(partition.location()));
    }

    /** Metastores keep no statistics of partition columns, but the partitions tell their distinct values. */
    private static TableDescriptor withPartitionStatistics(
            TableDescriptor table, List<PartitionDescriptor> partitions) {
        List<ColumnDescriptor> columns = new ArrayList<>();
        for (ColumnDescriptor column : table.partitionColumns()) {
            int index = columns.size();
            List<Optional<String>> values = partitions.stream()
                    .map(partition -> partition.values().get(index))
                    .distinct()
                    .toList();
            boolean hasNull = values.contains(Optional.<String>empty());
            columns.add(column.withStatistics(
                    hasNull ? ColumnStatistics.of(values.size() - 1, -1) : ColumnStatistics.of(values.size(), 0)));
        }
        return new TableDescriptor(
                table.name(),
                table.version(),
                table.dataColumns(),
                columns,
                table.location(),
                table.format(),
                table.properties(),
                table.rowCount(),
                table.unsupportedFeature(),
                table.serdeProperties(),
                table.viewText());
    }
}
