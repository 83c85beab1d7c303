package io.nyala.iceberg.catalog;

import io.nyala.metadata.error.ErrorCode;
import io.nyala.metadata.error.NyalaException;
import io.nyala.metadata.table.TableName;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import org.apache.iceberg.util.LocationUtil;

/** What names a table's present metadata file, by the properties that Impala and Hive give its record. */
sealed interface Placement {
    String CATALOG = "iceberg.catalog";
    String CATALOG_LOCATION = "iceberg.catalog_location";
    String IDENTIFIER = "iceberg.table_identifier";

    String HIVE_CATALOG = "hive.catalog";
    String HADOOP_TABLES = "hadoop.tables";
    String HADOOP_CATALOG = "hadoop.catalog";

    /** A property of a record in the Hive Metastore or Glue, which may be another table's. */
    record InMetastore(TableName owner) implements Placement {}

    /** The highest version number in the table's directory. */
    record InDirectory(String location) implements Placement {}

    static String catalogOf(Map<String, String> properties) {
        String name = properties.getOrDefault(CATALOG, HIVE_CATALOG).toLowerCase(Locale.ROOT);
        return switch (name) {
            case "default_iceberg" -> HIVE_CATALOG;
            case "location_based_table" -> HADOOP_TABLES;
            default -> name;
        };
    }

    static Optional<String> unsupportedFeature(Map<String, String> properties) {
        return List.of(HIVE_CATALOG, HADOOP_TABLES, HADOOP_CATALOG).contains(catalogOf(properties))
                ? Optional.empty()
                : Optional.of("the Iceberg catalog '%s', only '%s', '%s' and '%s'"
                        .formatted(properties.get(CATALOG), HIVE_CATALOG, HADOOP_TABLES, HADOOP_CATALOG));
    }

    static Placement of(TableName name, String location, Map<String, String> properties) {
        String identifier = properties.getOrDefault(IDENTIFIER, name.database() + "." + name.table());
        return switch (catalogOf(properties)) {
            case HADOOP_TABLES -> new InDirectory(LocationUtil.stripTrailingSlash(location));
            case HADOOP_CATALOG -> {
                String warehouse = properties.getOrDefault(CATALOG_LOCATION, "");
                if (warehouse.isEmpty() || !identifier.matches("[^./]+(\\.[^./]+)*")) {
                    throw new NyalaException(
                            ErrorCode.INVALID_OPTION,
                            "'%s' needs the property '%s', and '%s' must be names with dots between them"
                                    .formatted(HADOOP_CATALOG, CATALOG_LOCATION, IDENTIFIER));
                }
                yield new InDirectory(LocationUtil.stripTrailingSlash(warehouse) + "/" + identifier.replace('.', '/'));
            }
            case HIVE_CATALOG -> {
                String[] parts = identifier.toLowerCase(Locale.ROOT).split("\\.", 2);
                boolean isOwn = properties.containsKey(RecordProperties.METADATA_LOCATION)
                        || !properties.containsKey(IDENTIFIER);
                yield new InMetastore(
                        isOwn
                                ? name
                                : new TableName(
                                        parts.length == 2 ? parts[0] : name.database(), parts[parts.length - 1]));
            }
            default ->
                throw new NyalaException(
                        ErrorCode.NOT_SUPPORTED,
                        "Nyala does not support "
                                + unsupportedFeature(properties).orElseThrow());
        };
    }
}
