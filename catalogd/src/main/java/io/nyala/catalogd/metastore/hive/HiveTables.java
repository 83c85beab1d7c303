package io.nyala.catalogd.metastore.hive;

import static java.util.Objects.requireNonNullElse;

import com.google.protobuf.ByteString;
import io.nyala.metadata.error.ErrorCode;
import io.nyala.metadata.error.NyalaException;
import io.nyala.metadata.source.SourceKinds;
import io.nyala.metadata.table.ColumnDescriptor;
import io.nyala.metadata.table.ColumnStatistics;
import io.nyala.metadata.table.FileFormat;
import io.nyala.metadata.table.HiveFormat;
import io.nyala.metadata.table.PartitionDescriptor;
import io.nyala.metadata.table.PartitionNames;
import io.nyala.metadata.table.TableDescriptor;
import io.nyala.metadata.table.TableName;
import io.nyala.metadata.type.HiveTypes;
import io.nyala.metadata.wire.TableCodec;
import io.nyala.proto.CatalogProto.ColumnMetadata;
import io.nyala.proto.CatalogProto.DdlRequest;
import io.nyala.proto.CatalogProto.DdlRequest.CreateTable;
import io.nyala.proto.CatalogProto.DdlRequest.DefineView;
import io.nyala.proto.SourceProto.SourceKind;
import io.nyala.proto.SourceProto.SourceState;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.regex.Pattern;
import org.apache.hadoop.hive.metastore.api.FieldSchema;
import org.apache.hadoop.hive.metastore.api.Partition;
import org.apache.hadoop.hive.metastore.api.SerDeInfo;
import org.apache.hadoop.hive.metastore.api.StorageDescriptor;
import org.apache.hadoop.hive.metastore.api.Table;
import org.jspecify.annotations.Nullable;

/** Translates between Hive's records of tables and partitions, and descriptors. */
@SuppressWarnings("NullAway") // Thrift marks every getter as nullable, even those of fields that are always set.
public final class HiveTables {
    static final String ROW_COUNT = "numRows";
    static final String STATISTICS_TIME = "impala.lastComputeStatsTime";
    public static final String VIEW_TYPE = "VIRTUAL_VIEW";
    public static final String MANAGED_TYPE = "MANAGED_TABLE";
    public static final String EXTERNAL_TYPE = "EXTERNAL_TABLE";
    public static final String EXTERNAL = "EXTERNAL";
    public static final String PURGE = "external.table.purge";

    private static final Pattern UNION_OR_VOID = Pattern.compile("uniontype<|\\bvoid\\b(?!:)");

    private HiveTables() {}

    static TableDescriptor describe(Table table, long version, Map<String, ColumnStatistics> statistics) {
        TableName name = nameOf(table);
        StorageDescriptor storage = storage(table);
        Map<String, String> properties = new HashMap<>(requireNonNullElse(table.getParameters(), Map.of()));
        Optional<SourceKind> source = sourceOf(table);
        if (source.isPresent() && isExternal(table, properties)) {
            // A source tells by this whether DROP deletes the rows, and in Glue the type may be all that says so.
            properties.put(EXTERNAL, "TRUE");
        }
        TableDescriptor described = new TableDescriptor(
                name,
                version,
                columns(
                        name,
                        source.equals(Optional.of(SourceKind.ICEBERG)) ? knownFields(storage) : dataFields(storage),
                        statistics),
                columns(name, table.getPartitionKeys(), Map.of()),
                requireNonNullElse(storage.getLocation(), ""),
                HiveStorage.format(storage),
                properties,
                rowCount(properties),
                Optional.ofNullable(unsupportedFeature(table, properties)).filter(_ -> source.isEmpty()),
                source.isPresent()
                        ? HiveStorage.partitionSerdeProperties(storage)
                        : HiveStorage.serdeProperties(storage),
                isView(table) ? Optional.of(viewText(table)) : Optional.empty());
        return source.map(kind -> described.withSource(
                        SourceState.newBuilder().setKind(kind).build()))
                .orElse(described);
    }

    /** Errs towards keeping rows: Impala heeds the property in any spelling. */
    private static boolean isExternal(Table table, Map<String, String> properties) {
        return !MANAGED_TYPE.equals(table.getTableType())
                || properties.entrySet().stream()
                        .anyMatch(property -> property.getKey().equalsIgnoreCase(EXTERNAL)
                                && Boolean.parseBoolean(property.getValue()));
    }

    static Optional<SourceKind> sourceOf(Table table) {
        return isView(table)
                ? Optional.empty()
                : SourceKinds.ofRecord(
                        HiveStorage.classes(storage(table)), requireNonNullElse(table.getParameters(), Map.of()));
    }

    public static TableName nameOf(Table table) {
        return new TableName(table.getDbName(), table.getTableName());
    }

    public static boolean isView(Table table) {
        return VIEW_TYPE.equals(table.getTableType());
    }

    /** Returns the table. Fails if a view is wanted and it is a table, or the other way round. */
    static Table checkKind(Table table, boolean view) {
        if (isView(table) != view) {
            throw new NyalaException(
                    ErrorCode.INVALID_QUERY,
                    nameOf(table) + (view ? " is a table, not a view" : " is a view, not a table"));
        }
        return table;
    }

    static List<String> partitionColumnNames(Table table) {
        return requireNonNullElse(table.getPartitionKeys(), List.<FieldSchema>of()).stream()
                .map(FieldSchema::getName)
                .toList();
    }

    static List<Optional<String>> values(Partition partition) {
        return PartitionNames.fromStored(requireNonNullElse(partition.getValues(), List.of()));
    }

    private static String viewText(Table table) {
        return requireNonNullElse(table.getViewExpandedText(), requireNonNullElse(table.getViewOriginalText(), ""));
    }

    static PartitionDescriptor describe(TableDescriptor table, Partition partition) {
        if (!partition.isSetSd()
                || !partition.getSd().isSetLocation()
                || partition.getValuesSize() != table.partitionColumns().size()) {
            throw new NyalaException(
                    ErrorCode.INVALID_METADATA,
                    "partition %s of %s lacks a location or a value".formatted(partition.getValues(), table.name()));
        }
        return new PartitionDescriptor(
                values(partition),
                partition.getSd().getLocation(),
                HiveStorage.format(partition.getSd()),
                List.of(),
                rowCount(requireNonNullElse(partition.getParameters(), Map.of())),
                HiveStorage.partitionSerdeProperties(partition.getSd()),
                PartitionDescriptor.cacheReplication(requireNonNullElse(partition.getParameters(), Map.of())),
                ByteString.EMPTY);
    }

    public static List<String> dataColumnNames(Table table) {
        return requireNonNullElse(storage(table).getCols(), List.<FieldSchema>of()).stream()
                .map(FieldSchema::getName)
                .toList();
    }

    private static StorageDescriptor storage(Table table) {
        return table.isSetSd() ? table.getSd() : new StorageDescriptor();
    }

    /** What an Avro table has no SQL type for counts as a STRING, as in its schema, so the other columns can be read. */
    private static List<FieldSchema> dataFields(StorageDescriptor storage) {
        boolean isAvro = HiveStorage.format(storage) == FileFormat.AVRO;
        return requireNonNullElse(storage.getCols(), List.<FieldSchema>of()).stream()
                .map(field -> isAvro && UNION_OR_VOID.matcher(field.getType()).find()
                        ? new FieldSchema(field.getName(), "string", field.getComment())
                        : field)
                .toList();
    }

    /** Of a record that only mirrors the columns, each writer in its own spelling. */
    private static List<FieldSchema> knownFields(StorageDescriptor storage) {
        return dataFields(storage).stream()
                .filter(field -> {
                    try {
                        var _ = HiveTypes.parse(field.getType());
                        return true;
                    } catch (IllegalArgumentException _) {
                        return false;
                    }
                })
                .toList();
    }

    private static List<ColumnDescriptor> columns(
            TableName table, @Nullable List<FieldSchema> fields, Map<String, ColumnStatistics> statistics) {
        return fields == null
                ? List.of()
                : fields.stream().map(field -> column(table, field, statistics)).toList();
    }

    private static ColumnDescriptor column(
            TableName table, FieldSchema field, Map<String, ColumnStatistics> statistics) {
        String name = field.getName().toLowerCase(Locale.ROOT);
        try {
            return new ColumnDescriptor(
                    name,
                    HiveTypes.parse(field.getType()),
                    requireNonNullElse(field.getComment(), ""),
                    statistics.getOrDefault(name, ColumnStatistics.UNKNOWN));
        } catch (IllegalArgumentException e) {
            String detail = "cannot load column `%s` of %s: %s".formatted(name, table, e.getMessage());
            throw new NyalaException(ErrorCode.NOT_SUPPORTED, detail, e);
        }
    }

    /** Hive records 0 rows for a new table, and leaves it so when another writer adds files. */
    private static OptionalLong rowCount(Map<String, String> properties) {
        try {
            long rows = Long.parseLong(properties.getOrDefault(ROW_COUNT, "-1"));
            boolean known = rows > 0 || (rows == 0 && properties.containsKey(STATISTICS_TIME));
            return known ? OptionalLong.of(rows) : OptionalLong.empty();
        } catch (NumberFormatException _) {
            return OptionalLong.empty();
        }
    }

    private static @Nullable String unsupportedFeature(Table table, Map<String, String> properties) {
        HiveFormat classes = HiveStorage.classes(storage(table));
        String provider =
                properties.getOrDefault("spark.sql.sources.provider", "").toLowerCase(Locale.ROOT);
        if (isView(table)) {
            return properties.containsKey("presto_view") ? "the views of Trino and Presto" : null;
        } else if (properties.containsKey("storage_handler")) {
            return "the storage handler " + properties.get("storage_handler");
        } else if (provider.equals("delta") || "delta".equalsIgnoreCase(properties.get("table_type"))) {
            // Their directories hold plain Parquet files, of which only some are current.
            return "Delta Lake tables";
        } else if (!provider.isEmpty() && !provider.equals("hive") && classes.format() == FileFormat.SEQUENCE_FILE) {
            // Spark records these classes for any source that Hive has none for, whatever its files are.
            return "Spark's tables of the kind '" + provider + "'";
        } else if (classes.format() == FileFormat.OTHER
                && (table.getPartitionKeysSize() == 0 || !classes.hasKnownContainer())) {
            return HiveFormat.describe(classes.toProperties());
        }
        return null;
    }

    /**
     * From version 4 on, the metastore records a managed table that is not transactional as an external one with
     * {@code external.table.purge}. Either way, dropping it deletes its files.
     */
    static Table define(TableName name, CreateTable definition, String owner) {
        Table table = new Table();
        table.setDbName(name.database());
        table.setTableName(name.table());
        table.setOwner(owner);
        table.setTableType(definition.getExternal() ? EXTERNAL_TYPE : MANAGED_TYPE);
        table.setSd(HiveStorage.define(definition));
        table.setPartitionKeys(fields(definition.getPartitionColumnsList()));
        table.setParameters(new HashMap<>(definition.getPropertiesMap()));
        if (!definition.getCreationId().isEmpty()) {
            table.putToParameters(SourceKinds.CREATION_ID, definition.getCreationId());
        }
        if (definition.getExternal()) {
            // Without this the metastore makes the table a managed one, whatever its type says.
            table.putToParameters(EXTERNAL, "TRUE");
        }
        return table;
    }

    /** Gives a view its columns and its query. */
    static void defineView(Table view, DefineView definition) {
        StorageDescriptor storage = new StorageDescriptor();
        storage.setCols(fields(definition.getColumnsList()));
        storage.setSerdeInfo(new SerDeInfo());
        view.setSd(storage);
        view.setViewOriginalText(definition.getOriginalText());
        view.setViewExpandedText(definition.getExpandedText());
        SparkTables.forgetQuery(view);
        definition.getPropertiesMap().forEach(view::putToParameters);
    }

    static Table newView(TableName name, DefineView definition, String owner) {
        Table view = new Table();
        view.setDbName(name.database());
        view.setTableName(name.table());
        view.setOwner(owner);
        view.setTableType(VIEW_TYPE);
        view.setPartitionKeys(List.of());
        view.setParameters(new HashMap<>());
        defineView(view, definition);
        return view;
    }

    /** A new partition is stored as its table is now. Without a location, the metastore picks and makes a directory. */
    static Partition define(Table table, DdlRequest.Partition definition) {
        Partition partition = new Partition();
        partition.setDbName(table.getDbName());
        partition.setTableName(table.getTableName());
        partition.setValues(storedValues(definition));
        partition.setParameters(new HashMap<>(definition.getPropertiesMap()));
        partition.setSd(table.getSd().deepCopy());
        partition.getSd().setLocation(definition.getLocation().isEmpty() ? null : definition.getLocation());
        return partition;
    }

    static List<String> storedValues(DdlRequest.Partition partition) {
        return PartitionNames.toStored(TableCodec.decodeValues(partition.getValuesList()));
    }

    /** Fails if the columns and the storage of the table are governed by more than its record. */
    static void checkAlterable(TableName name, Table table) {
        if (!table.isSetParameters()) {
            table.setParameters(new HashMap<>());
        }
        Map<String, String> properties = table.getParameters();
        // The columns of an HBase table are only in its record.
        if (!sourceOf(table).equals(Optional.of(SourceKind.HBASE))
                && (properties.containsKey("storage_handler")
                        || "iceberg".equalsIgnoreCase(properties.get("table_type")))) {
            throw new NyalaException(
                    ErrorCode.NOT_SUPPORTED,
                    "cannot change the columns or the storage of " + name
                            + ", which is an Iceberg table or kept by a storage handler");
        }
    }

    static void setProperties(Table table, Map<String, String> properties) {
        if (table.isSetParameters()) {
            // A managed table that is made external must keep its files, also if it was recorded as external before.
            if (Boolean.parseBoolean(properties.get(EXTERNAL))
                    && table.getParameters().remove("TRANSLATED_TO_EXTERNAL") != null) {
                table.getParameters().remove(PURGE);
            }
            if (properties.containsKey(ROW_COUNT)) {
                distrustStatistics(table.getParameters());
            }
        }
        properties.forEach(table::putToParameters);
        // Some metastores go by the type alone, and some know the property only in capitals.
        if (Boolean.parseBoolean(properties.get(EXTERNAL)) && MANAGED_TYPE.equals(table.getTableType())) {
            table.setTableType(EXTERNAL_TYPE);
            table.putToParameters(EXTERNAL, "TRUE");
        }
    }

    /** Removes the mark by which Hive answers queries from statistics alone. Returns whether it was there. */
    static boolean distrustStatistics(@Nullable Map<String, String> properties) {
        return properties != null && properties.remove("COLUMN_STATS_ACCURATE") != null;
    }

    /** Hive and Spark look for a row of such a table only in the file that its key names. */
    static boolean isBucketed(Table table) {
        return (storage(table).getNumBuckets() > 0 && storage(table).getBucketColsSize() > 0)
                || (table.isSetParameters()
                        && table.getParameters().containsKey("spark.sql.sources.schema.numBuckets"));
    }

    /** Whether dropping the table, or one of its partitions, deletes files. */
    public static boolean ownsFiles(Table table) {
        Map<String, String> properties = requireNonNullElse(table.getParameters(), Map.of());
        return (MANAGED_TYPE.equals(table.getTableType()) && !Boolean.parseBoolean(properties.get(EXTERNAL)))
                || Boolean.parseBoolean(properties.get(PURGE));
    }

    static List<FieldSchema> fields(List<ColumnMetadata> columns) {
        return TableCodec.decodeColumns(columns).stream()
                .map(column -> new FieldSchema(
                        column.name(),
                        HiveTypes.format(column.type()),
                        column.comment().isEmpty() ? null : column.comment()))
                .toList();
    }
}
