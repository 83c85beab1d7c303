package io.nyala.iceberg.catalog;

import io.nyala.metadata.source.Constants;
import io.nyala.metadata.type.Field;
import io.nyala.metadata.type.SqlType;
import io.nyala.proto.SourceProto.Constant;
import io.nyala.proto.SourceProto.TableReport;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.iceberg.FileScanTask;
import org.apache.iceberg.HistoryEntry;
import org.apache.iceberg.PartitionField;
import org.apache.iceberg.PartitionSpec;
import org.apache.iceberg.Snapshot;
import org.apache.iceberg.TableMetadata;
import org.apache.iceberg.TableScan;
import org.apache.iceberg.types.Type;
import org.apache.iceberg.util.JsonUtil;
import org.apache.iceberg.util.SnapshotUtil;

/** DESCRIBE HISTORY, the table of snapshots and SHOW PARTITIONS, in Impala's columns. */
final class Reports {
    private Reports() {}

    static TableReport history(TableMetadata metadata) {
        TableReport.Builder report = withColumns(
                new Field("creation_time", SqlType.TIMESTAMP),
                new Field("snapshot_id", SqlType.STRING),
                new Field("parent_id", SqlType.STRING),
                new Field("is_current_ancestor", SqlType.STRING));
        Set<Long> ancestors = metadata.currentSnapshot() == null
                ? Set.of()
                : Set.copyOf(SnapshotUtil.ancestorIds(metadata.currentSnapshot(), metadata::snapshot));
        for (HistoryEntry entry : metadata.snapshotLog()) {
            Snapshot snapshot = metadata.snapshot(entry.snapshotId());
            report.addRowsBuilder()
                    .addValues(inUtc(entry.timestampMillis()))
                    .addValues(Constants.of(Long.toString(entry.snapshotId())))
                    .addValues(Constants.of(
                            snapshot == null || snapshot.parentId() == null
                                    ? null
                                    : snapshot.parentId().toString()))
                    .addValues(Constants.of(ancestors.contains(entry.snapshotId()) ? "TRUE" : "FALSE"));
        }
        return report.build();
    }

    static TableReport snapshots(TableMetadata metadata) {
        TableReport.Builder report = withColumns(
                new Field("committed_at", SqlType.TIMESTAMP),
                new Field("snapshot_id", SqlType.BIGINT),
                new Field("parent_id", SqlType.BIGINT),
                new Field("operation", SqlType.STRING),
                new Field("manifest_list", SqlType.STRING));
        for (Snapshot snapshot : metadata.snapshots()) {
            report.addRowsBuilder()
                    .addValues(inUtc(snapshot.timestampMillis()))
                    .addValues(Constants.of(snapshot.snapshotId()))
                    .addValues(Constants.of(snapshot.parentId()))
                    .addValues(Constants.of(snapshot.operation()))
                    .addValues(Constants.of(snapshot.manifestListLocation()));
        }
        return report.build();
    }

    private static Constant inUtc(long millis) {
        return Constants.of(LocalDateTime.ofInstant(Instant.ofEpochMilli(millis), ZoneOffset.UTC));
    }

    /** Of the data files, so deleted rows still count. */
    static TableReport partitions(TableScan scan) {
        TableReport.Builder report = withColumns(
                new Field("Partition", SqlType.STRING),
                new Field("Number Of Rows", SqlType.BIGINT),
                new Field("Number Of Files", SqlType.BIGINT));
        ScanPlanner.tasksOf(scan).stream()
                .collect(Collectors.groupingBy(
                        Reports::partitionOf,
                        TreeMap::new,
                        Collectors.summarizingLong(task -> task.file().recordCount())))
                .forEach((partition, rows) -> report.addRowsBuilder()
                        .addValues(Constants.of(partition))
                        .addValues(Constants.of(rows.getSum()))
                        .addValues(Constants.of(rows.getCount())));
        return report.build();
    }

    /** As JSON, such as <code>{"ts_day":"2024-01-31"}</code>. */
    private static String partitionOf(FileScanTask task) {
        PartitionSpec spec = task.spec();
        return JsonUtil.generate(
                json -> {
                    json.writeStartObject();
                    for (int i = 0; i < spec.fields().size(); i++) {
                        PartitionField field = spec.fields().get(i);
                        if (!field.transform().isVoid()) {
                            Object value = task.file().partition().get(i, Object.class);
                            json.writeStringField(
                                    field.name(),
                                    value == null
                                            ? null
                                            : spell(
                                                    field,
                                                    spec.partitionType()
                                                            .fields()
                                                            .get(i)
                                                            .type(),
                                                    value));
                        }
                    }
                    json.writeEndObject();
                },
                /* pretty= */ false);
    }

    @SuppressWarnings("unchecked") // The value is one that the transform has given.
    private static String spell(PartitionField field, Type type, Object value) {
        return ((org.apache.iceberg.transforms.Transform<?, Object>) field.transform()).toHumanString(type, value);
    }

    private static TableReport.Builder withColumns(Field... columns) {
        return TableReport.newBuilder()
                .addAllColumns(Stream.of(columns).map(Field::toProto).toList());
    }
}
