package io.nyala.iceberg.catalog;

import io.nyala.metadata.error.NyalaException;
import io.nyala.metadata.filesystem.WritableStore;
import io.nyala.metadata.table.TableDescriptor;
import io.nyala.proto.CatalogProto.DdlRequest;
import java.util.Optional;
import java.util.UUID;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Path;
import org.apache.iceberg.CatalogUtil;
import org.apache.iceberg.TableMetadata;
import org.apache.iceberg.TableProperties;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** DROP TABLE. The record goes first, so that no failure leaves a table with only some of its files. */
record Removal(Site site, TableDescriptor record) {
    private static final Logger log = LoggerFactory.getLogger(Removal.class);

    /** A directory that no other table will be given. */
    static String ownDirectory(String usual) {
        return usual + "-" + UUID.randomUUID().toString().replace("-", "");
    }

    private boolean hasOnlyOwnDirectory(TableMetadata metadata) {
        return record.location().matches(".*-[0-9a-f]{32}")
                && !metadata.properties().containsKey(TableProperties.WRITE_DATA_LOCATION)
                && !metadata.properties().containsKey(TableProperties.WRITE_METADATA_LOCATION);
    }

    void run(DdlRequest request) {
        boolean purges = Boolean.parseBoolean(record.properties().get(RecordProperties.PURGE))
                && !request.getDropTable().getKeepFiles();
        Optional<Operations> owner = purges ? ownerOfFiles() : Optional.empty();
        // The metastore then deletes it as it does any table's, by way of the trash. Another directory may be shared.
        boolean dropsDirectory = owner.filter(operations -> hasOnlyOwnDirectory(operations.current()))
                .isPresent();
        site.records()
                .execute(request.toBuilder()
                        .setDropTable(request.getDropTable().toBuilder().setKeepFiles(!dropsDirectory))
                        .build());
        owner.ifPresent(operations -> Operations.tidy(record.name(), () -> {
            // Before version 4, a Hive Metastore deletes nothing of an external table.
            Path directory = new Path(record.location());
            if (!dropsDirectory || site.storeOf(directory).exists(directory)) {
                deleteFiles(operations);
            }
        }));
        site.files().forget(record.location());
    }

    /** Empty if the files are to stay. Even a table whose metadata is broken can be dropped. */
    private Optional<Operations> ownerOfFiles() {
        try {
            return Optional.of(site.open(record))
                    .filter(operations -> operations.name.equals(record.name()))
                    .filter(operations -> operations.current().propertyAsBoolean(TableProperties.GC_ENABLED, true));
        } catch (NyalaException e) {
            log.warn("{} is dropped without its files: {}", record.name(), e.getMessage());
            return Optional.empty();
        }
    }

    private void deleteFiles(Operations operations) {
        TableMetadata metadata = operations.current();
        CatalogUtil.dropTableData(site.files(), metadata);
        if (operations instanceof DirectoryOperations directory) {
            site.files().deleteFile(directory.location() + "/metadata");
        }
        deleteEmptyDirectories(site, new Path(metadata.location()));
    }

    /** Only in the two directories that Iceberg makes, and then the table's own. */
    static void deleteEmptyDirectories(Site site, Path table) {
        WritableStore store = site.storeOf(table);
        deleteIfHollow(store, new Path(table, "data"));
        deleteIfHollow(store, new Path(table, "metadata"));
        var _ = store.deleteIfEmpty(table);
    }

    private static void deleteIfHollow(WritableStore store, Path directory) {
        store.list(directory).stream()
                .filter(FileStatus::isDirectory)
                .forEach(child -> deleteIfHollow(store, child.getPath()));
        var _ = store.deleteIfEmpty(directory);
    }
}
