package io.nyala.iceberg.catalog;

import io.nyala.metadata.filesystem.FileSystems;
import io.nyala.metadata.filesystem.WritableStore;
import io.nyala.metadata.source.SourceContext;
import io.nyala.metadata.source.TableRecords;
import io.nyala.metadata.table.TableDescriptor;
import io.nyala.metadata.table.TableName;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import org.apache.hadoop.fs.Path;
import org.apache.iceberg.BaseTable;
import org.apache.iceberg.StaticTableOperations;
import org.apache.iceberg.Table;
import org.apache.iceberg.TableMetadata;

/**
 * What all Iceberg tables of a catalogd share.
 *
 * @param threads in place of the library's small pool, which one slow store would fill
 */
record Site(TableRecords records, FileSystems fileSystems, MetadataFiles files, ExecutorService threads) {
    Site(SourceContext context) {
        this(
                context.records(),
                context.fileSystems(),
                new MetadataFiles(context.fileSystems()),
                Executors.newVirtualThreadPerTaskExecutor());
    }

    WritableStore storeOf(Path path) {
        return WritableStore.of(fileSystems, path);
    }

    /** Finds the table's present state. */
    Operations open(TableDescriptor record) {
        return switch (Placement.of(record.name(), record.location(), record.properties())) {
            case Placement.InMetastore(TableName owner) ->
                new MetastoreOperations(this, owner.equals(record.name()) ? record : records.table(owner));
            case Placement.InDirectory(String location) -> new DirectoryOperations(this, record.name(), location);
        };
    }

    Operations openSupported(TableDescriptor record) {
        Operations operations = open(record);
        TableState.unsupportedFeature(operations.current(), operations.current().schema())
                .ifPresent(feature -> record.refusing(feature).checkSupported());
        return operations;
    }

    /** A table that stays at one state. */
    Table tableAt(TableName name, TableMetadata metadata) {
        return new BaseTable(new StaticTableOperations(metadata, files), name.toString(), _ -> {});
    }
}
