package io.nyala.integration.iceberg;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.temporal.ChronoField;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.Collectors;
import java.util.stream.StreamSupport;
import org.apache.iceberg.AppendFiles;
import org.apache.iceberg.DataFile;
import org.apache.iceberg.DeleteFile;
import org.apache.iceberg.FileFormat;
import org.apache.iceberg.FileScanTask;
import org.apache.iceberg.PartitionKey;
import org.apache.iceberg.PartitionSpec;
import org.apache.iceberg.Schema;
import org.apache.iceberg.StructLike;
import org.apache.iceberg.Table;
import org.apache.iceberg.data.GenericFileWriterFactory;
import org.apache.iceberg.data.GenericRecord;
import org.apache.iceberg.data.IcebergGenerics;
import org.apache.iceberg.data.InternalRecordWrapper;
import org.apache.iceberg.data.Record;
import org.apache.iceberg.deletes.EqualityDeleteWriter;
import org.apache.iceberg.deletes.PositionDelete;
import org.apache.iceberg.deletes.PositionDeleteWriter;
import org.apache.iceberg.encryption.EncryptedOutputFile;
import org.apache.iceberg.io.CloseableIterable;
import org.apache.iceberg.io.DataWriter;
import org.apache.iceberg.types.Type;
import org.apache.iceberg.types.TypeUtil;
import org.apache.iceberg.types.Types.NestedField;
import org.apache.iceberg.util.ByteBuffers;

/** Writes and reads tables with Iceberg's own library. */
final class Library {
    private static final DateTimeFormatter TIMESTAMP = new DateTimeFormatterBuilder()
            .appendPattern("uuuu-MM-dd HH:mm:ss")
            .appendFraction(ChronoField.NANO_OF_SECOND, 1, 9, /* decimalPoint= */ true)
            .toFormatter();

    private Library() {}

    static Record record(Type struct, Object... values) {
        Record record = GenericRecord.create(struct.asStructType());
        for (int i = 0; i < values.length; i++) {
            record.set(i, values[i]);
        }
        return record;
    }

    static Record row(Table table, Object... values) {
        return record(table.schema().asStruct(), values);
    }

    static PartitionKey partitionOf(Table table, Record row) {
        PartitionKey key = new PartitionKey(table.spec(), table.schema());
        key.partition(new InternalRecordWrapper(table.schema().asStruct()).wrap(row));
        return key;
    }

    /** Commits a file for each partition, and returns them. */
    static List<DataFile> append(Table table, List<Record> rows) throws IOException {
        Map<PartitionKey, List<Record>> partitions = new LinkedHashMap<>();
        rows.forEach(row -> partitions
                .computeIfAbsent(partitionOf(table, row), _ -> new ArrayList<>())
                .add(row));
        List<DataFile> files = new ArrayList<>();
        for (List<Record> some : partitions.values()) {
            files.add(dataFile(table, some));
        }
        AppendFiles append = table.newAppend();
        files.forEach(append::appendFile);
        append.commit();
        return files;
    }

    static List<DataFile> append(Table table, Record... rows) throws IOException {
        return append(table, List.of(rows));
    }

    static DataFile dataFile(Table table, List<Record> rows) throws IOException {
        DataWriter<Record> writer = writers(table)
                .build()
                .newDataWriter(
                        newFile(table),
                        table.spec(),
                        table.spec().isPartitioned() ? partitionOf(table, rows.getFirst()) : null);
        try (writer) {
            rows.forEach(writer::write);
        }
        return writer.toDataFile();
    }

    static DeleteFile positionDeletes(Table table, DataFile file, long... positions) throws IOException {
        PositionDeleteWriter<Record> writer = writers(table)
                .build()
                .newPositionDeleteWriter(newFile(table), table.specs().get(file.specId()), file.partition());
        try (writer) {
            for (long position : positions) {
                writer.write(PositionDelete.<Record>create().set(file.location(), position));
            }
        }
        return writer.toDeleteFile();
    }

    /** @param partition null for deletes that apply to all, which needs a spec without fields */
    static DeleteFile equalityDeletes(Table table, StructLike partition, Schema key, List<Record> keys)
            throws IOException {
        int[] ids = TypeUtil.indexById(key.asStruct()).values().stream()
                .filter(field -> field.type().isPrimitiveType())
                .mapToInt(NestedField::fieldId)
                .toArray();
        PartitionSpec spec = partition != null
                ? table.spec()
                : table.specs().values().stream()
                        .filter(PartitionSpec::isUnpartitioned)
                        .findFirst()
                        .orElseThrow();
        EqualityDeleteWriter<Record> writer = writers(table)
                .equalityFieldIds(ids)
                .equalityDeleteRowSchema(key)
                .build()
                .newEqualityDeleteWriter(newFile(table), spec, partition);
        try (writer) {
            keys.forEach(writer::write);
        }
        return writer.toDeleteFile();
    }

    private static GenericFileWriterFactory.Builder writers(Table table) {
        return new GenericFileWriterFactory.Builder(table);
    }

    private static EncryptedOutputFile newFile(Table table) {
        FileFormat format = FileFormat.fromString(table.properties().getOrDefault("write.format.default", "parquet"));
        return table.encryption()
                .encrypt(table.io()
                        .newOutputFile(table.locationProvider()
                                .newDataLocation(
                                        format.addExtension(UUID.randomUUID().toString()))));
    }

    static List<FileScanTask> tasks(Table table) throws IOException {
        try (CloseableIterable<FileScanTask> tasks =
                table.newScan().includeColumnStats().planFiles()) {
            return StreamSupport.stream(tasks.spliterator(), false).toList();
        }
    }

    static List<String> rows(Table table) {
        return rows(table, IcebergGenerics.read(table));
    }

    /** As JDBC shows them in UTC. The library's rows may have further columns, which its deletes needed. */
    static List<String> rows(Table table, IcebergGenerics.ScanBuilder scan) {
        try (CloseableIterable<Record> records = scan.build()) {
            return StreamSupport.stream(records.spliterator(), false)
                    .map(row -> table.schema().columns().stream()
                            .map(column -> text(row.getField(column.name())))
                            .collect(Collectors.joining(", ")))
                    .toList();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static String text(Object value) {
        return switch (value) {
            case null -> "NULL";
            case OffsetDateTime instant -> text(LocalDateTime.ofInstant(instant.toInstant(), ZoneOffset.UTC));
            case LocalDateTime time -> TIMESTAMP.format(time);
            case LocalTime time -> DateTimeFormatter.ISO_LOCAL_TIME.format(time);
            case BigDecimal number -> number.toPlainString();
            case byte[] bytes -> new String(bytes, UTF_8);
            case ByteBuffer bytes -> text(ByteBuffers.toByteArray(bytes));
            case List<?> items -> items.stream().map(Library::json).collect(Collectors.joining(",", "[", "]"));
            case Map<?, ?> map ->
                map.entrySet().stream()
                        .map(entry -> json(entry.getKey()) + ":" + json(entry.getValue()))
                        .collect(Collectors.joining(",", "{", "}"));
            case Record struct ->
                struct.struct().fields().stream()
                        .map(field -> json(field.name()) + ":" + json(struct.getField(field.name())))
                        .collect(Collectors.joining(",", "{", "}"));
            default -> value.toString();
        };
    }

    private static String json(Object value) {
        return switch (value) {
            case null -> "null";
            case Number _, Boolean _, List<?> _, Map<?, ?> _, Record _ -> text(value);
            default -> '"' + text(value) + '"';
        };
    }
}
