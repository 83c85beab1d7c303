package io.nyala.iceberg.catalog;

import io.nyala.iceberg.TableDetail.MetadataFile;
import io.nyala.metadata.error.ErrorCode;
import io.nyala.metadata.error.NyalaException;
import io.nyala.metadata.table.ColumnDescriptor;
import io.nyala.metadata.table.TableDescriptor;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.iceberg.TableMetadata;
import org.apache.iceberg.TableMetadataParser;
import org.apache.iceberg.TableProperties;
import org.apache.iceberg.exceptions.CommitFailedException;
import org.apache.iceberg.exceptions.CommitStateUnknownException;

/** A table whose record names its metadata file, as Iceberg's catalogs for Hive and for Glue both keep it. */
final class MetastoreOperations extends Operations {
    private static final Pattern VERSION = Pattern.compile("/(\\d{1,9})-[^/]*$");

    /** The metastore has answered with these, so it is not still at work on the change. */
    private static final Set<ErrorCode> REFUSALS = Set.of(
            ErrorCode.METASTORE_ERROR,
            ErrorCode.METASTORE_DENIED,
            ErrorCode.METASTORE_THROTTLED,
            ErrorCode.NOT_SUPPORTED,
            ErrorCode.WRITE_CONFLICT);

    private TableDescriptor record;

    MetastoreOperations(Site site, TableDescriptor record) {
        super(site, record.name(), fileOf(record));
        this.record = record;
    }

    private static MetadataFile fileOf(TableDescriptor record) {
        String location = record.properties().getOrDefault(RecordProperties.METADATA_LOCATION, "");
        if (location.isEmpty()) {
            throw new NyalaException(
                    ErrorCode.INVALID_METADATA,
                    "the Iceberg table %s has neither the property '%s' nor another '%s'"
                            .formatted(record.name(), RecordProperties.METADATA_LOCATION, Placement.CATALOG));
        }
        return new MetadataFile(location, record.properties().getOrDefault(TableProperties.UUID, ""));
    }

    @Override
    MetadataFile findCurrent() {
        record = site.records().table(name);
        return fileOf(record);
    }

    /** Returns the location of the new file. */
    static String write(Site site, TableMetadata metadata, int version) {
        String location = String.format(
                Locale.ROOT,
                "%s/%05d-%s%s",
                metadataDirectory(metadata),
                version,
                UUID.randomUUID(),
                metadataExtension(metadata));
        TableMetadataParser.overwrite(metadata, site.files().newOutputFile(location));
        return location;
    }

    @Override
    void swap(TableMetadata base, TableMetadata next) {
        Matcher version = VERSION.matcher(base.metadataFileLocation());
        String location = write(site, next, version.find() ? Integer.parseInt(version.group(1)) + 1 : 0);
        Map<String, String> properties = RecordProperties.mirror(record.properties(), base, next);
        properties.put(RecordProperties.METADATA_LOCATION, location);
        properties.put(RecordProperties.PREVIOUS_METADATA_LOCATION, base.metadataFileLocation());
        List<ColumnDescriptor> columns =
                next.currentSchemaId() == base.currentSchemaId() ? List.of() : TableState.columnsOf(next.schema());
        RuntimeException failure;
        boolean isAnswered = true;
        try {
            if (site.records().replace(record, RecordProperties.METADATA_LOCATION, columns, properties)) {
                return;
            }
            failure = new CommitFailedException("other commits keep coming first");
        } catch (RuntimeException e) {
            failure = e;
            isAnswered = e instanceof NyalaException known && REFUSALS.contains(known.code());
        }
        // Even a refusal may be of the metastore's own second try at a change that it has made.
        if (hasLanded(location, failure)) {
            return;
        } else if (!isAnswered) {
            throw new CommitStateUnknownException(failure);
        }
        tidy(name, () -> io().deleteFile(location));
        throw failure;
    }

    private boolean hasLanded(String location, RuntimeException failure) {
        try {
            TableMetadata now = refresh();
            return now.metadataFileLocation().equals(location)
                    || now.previousFiles().stream()
                            .anyMatch(entry -> entry.file().equals(location));
        } catch (RuntimeException e) {
            failure.addSuppressed(e);
            throw new CommitStateUnknownException(failure);
        }
    }
}
