package io.nyala.iceberg.catalog;

import io.nyala.iceberg.TableDetail.MetadataFile;
import io.nyala.metadata.error.ErrorCode;
import io.nyala.metadata.error.NyalaException;
import io.nyala.metadata.table.TableName;
import java.util.Optional;
import org.apache.iceberg.BaseTable;
import org.apache.iceberg.CatalogUtil;
import org.apache.iceberg.LocationProviders;
import org.apache.iceberg.Table;
import org.apache.iceberg.TableMetadata;
import org.apache.iceberg.TableMetadataParser;
import org.apache.iceberg.TableOperations;
import org.apache.iceberg.TableProperties;
import org.apache.iceberg.exceptions.CommitFailedException;
import org.apache.iceberg.io.FileIO;
import org.apache.iceberg.io.LocationProvider;
import org.apache.iceberg.util.LocationUtil;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** One statement's hold on a table: the state that it saw last, and the swap by which a new one takes its place. */
abstract sealed class Operations implements TableOperations permits MetastoreOperations, DirectoryOperations {
    private static final Logger log = LoggerFactory.getLogger(Operations.class);

    final Site site;
    final TableName name;
    private MetadataFile file;
    private TableMetadata current;
    private boolean isStale;

    Operations(Site site, TableName name, MetadataFile file) {
        this.site = site;
        this.name = name;
        this.file = file;
        current = site.files().read(file);
    }

    abstract MetadataFile findCurrent();

    /**
     * Throws {@link CommitFailedException} if the table is no longer at {@code base}, and
     * {@link CommitStateUnknownException} if nobody knows. After any other failure the table is as it was.
     */
    abstract void swap(TableMetadata base, TableMetadata next);

    /** Why no change can be committed atomically, if none can. */
    Optional<String> refusal() {
        return Optional.empty();
    }

    MetadataFile file() {
        return file;
    }

    Table table() {
        return new BaseTable(this, name.toString(), _ -> {});
    }

    @Override
    public TableMetadata current() {
        return isStale ? refresh() : current;
    }

    @Override
    public TableMetadata refresh() {
        MetadataFile found = findCurrent();
        if (!found.equals(file)) {
            TableMetadata newer = site.files().read(found);
            if (current.uuid() != null && !current.uuid().equals(newer.uuid())) {
                throw Failures.conflict(name, "it was replaced by another table");
            }
            file = found;
            current = newer;
        }
        isStale = false;
        return current;
    }

    @Override
    public void commit(TableMetadata base, TableMetadata next) {
        if (!base.metadataFileLocation().equals(current().metadataFileLocation())) {
            throw new CommitFailedException("the table has a newer state");
        } else if (base.equals(next)) {
            return;
        }
        refusal().ifPresent(reason -> {
            throw new NyalaException(ErrorCode.NOT_SUPPORTED, "cannot change %s: %s".formatted(name, reason));
        });
        isStale = true;
        swap(base, next);
        tidy(name, () -> CatalogUtil.deleteRemovedMetadataFiles(io(), base, next));
    }

    /** For a step whose failure must not pass for that of the commit. */
    static void tidy(TableName name, Runnable step) {
        try {
            step.run();
        } catch (RuntimeException e) {
            log.warn("A step after a change of {} has failed: {}", name, e.getMessage());
        }
    }

    @Override
    public FileIO io() {
        return site.files();
    }

    @Override
    public String metadataFileLocation(String fileName) {
        return metadataDirectory(current) + "/" + fileName;
    }

    static String metadataDirectory(TableMetadata metadata) {
        return LocationUtil.stripTrailingSlash(metadata.property(
                TableProperties.WRITE_METADATA_LOCATION,
                LocationUtil.stripTrailingSlash(metadata.location()) + "/metadata"));
    }

    static String metadataExtension(TableMetadata metadata) {
        return TableMetadataParser.getFileExtension(
                metadata.property(TableProperties.METADATA_COMPRESSION, TableProperties.METADATA_COMPRESSION_DEFAULT));
    }

    @Override
    public LocationProvider locationProvider() {
        return LocationProviders.locationsFor(current.location(), TableState.fileProperties(current));
    }
}
