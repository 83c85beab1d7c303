package io.nyala.iceberg.catalog;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.nyala.iceberg.Details;
import io.nyala.iceberg.IcebergTypes;
import io.nyala.iceberg.TableDetail;
import io.nyala.metadata.error.ErrorCode;
import io.nyala.metadata.error.NyalaException;
import io.nyala.metadata.source.Constants;
import io.nyala.metadata.table.ColumnDescriptor;
import io.nyala.metadata.table.TableDescriptor;
import io.nyala.metadata.type.Field;
import io.nyala.metadata.type.SqlType;
import io.nyala.proto.SourceProto.ChangeKind;
import io.nyala.proto.SourceProto.PointInTime;
import io.nyala.proto.SourceProto.SourceKind;
import io.nyala.proto.SourceProto.SourceState;
import io.nyala.proto.SourceProto.TableReport;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.TreeMap;
import org.apache.iceberg.PartitionSpecParser;
import org.apache.iceberg.Schema;
import org.apache.iceberg.SchemaParser;
import org.apache.iceberg.Snapshot;
import org.apache.iceberg.SnapshotSummary;
import org.apache.iceberg.TableMetadata;
import org.apache.iceberg.TableProperties;
import org.apache.iceberg.transforms.UnknownTransform;
import org.apache.iceberg.types.TypeUtil;
import org.apache.iceberg.types.Types.NestedField;
import org.apache.iceberg.util.SnapshotUtil;
import org.jspecify.annotations.Nullable;

/** Describes a table by its metadata: its columns, what may be done to it, and what its scans and writers must know. */
record TableState(TableDescriptor record, Operations operations) {
    private static final int LAST_WRITTEN_VERSION = 2;
    private static final int LAST_READ_VERSION = 3;
    private static final Map<ChangeKind, String> MODES = new TreeMap<>(Map.of(
            ChangeKind.DELETE,
            TableProperties.DELETE_MODE,
            ChangeKind.UPDATE,
            TableProperties.UPDATE_MODE,
            ChangeKind.MERGE,
            TableProperties.MERGE_MODE));

    TableDescriptor describe(Optional<PointInTime> point) {
        TableMetadata metadata = operations.current();
        Snapshot snapshot = point.map(this::snapshotAt).orElse(metadata.currentSnapshot());
        Schema schema = point.isEmpty()
                ? metadata.schema()
                : SnapshotUtil.schemaFor(
                        operations.table(), requireNonNull(snapshot).snapshotId());
        Optional<String> unsupported = unsupportedFeature(metadata, schema);
        if (unsupported.isPresent()) {
            return record.refusing(unsupported.get());
        }
        TableDetail detail = new TableDetail(
                requireNonNullElse(metadata.uuid(), ""),
                operations.file(),
                snapshot == null ? null : snapshot.snapshotId(),
                point.isPresent(),
                SchemaParser.toJson(schema),
                PartitionSpecParser.toJson(metadata.spec()),
                metadata.location(),
                fileProperties(metadata));
        SourceState.Builder state = SourceState.newBuilder()
                .setKind(SourceKind.ICEBERG)
                .setSnapshot(
                        "%s %s %s %s".formatted(detail.uuid(), detail.metadata(), detail.snapshotId(), detail.past()))
                .setDetail(Details.encode(detail));
        describeColumns(schema, state);
        if (point.isEmpty()) {
            PartitionSpecs.clause(metadata.spec()).ifPresent(state::addClauses);
            state.addAllClustering(PartitionSpecs.identityColumns(metadata.spec()));
            allowChanges(metadata, state);
        }
        return record.asLoaded(state.build(), columnsOf(schema), List.of(), rowCount(snapshot));
    }

    private Snapshot snapshotAt(PointInTime point) {
        Long id = point.hasVersion()
                ? Long.valueOf(point.getVersion())
                : SnapshotUtil.nullableSnapshotIdAsOfTime(operations.table(), point.getEpochMillis());
        Snapshot snapshot = id == null ? null : operations.current().snapshot(id);
        if (snapshot == null) {
            String wanted = point.hasVersion()
                    ? "with the id " + point.getVersion()
                    : "as old as " + Instant.ofEpochMilli(point.getEpochMillis());
            throw new NyalaException(
                    ErrorCode.INVALID_QUERY,
                    "%s has no snapshot %s. DESCRIBE HISTORY lists those that it has."
                            .formatted(record.name(), wanted));
        }
        return snapshot;
    }

    static Optional<String> unsupportedFeature(TableMetadata metadata, Schema schema) {
        if (metadata.formatVersion() > LAST_READ_VERSION) {
            return Optional.of("Iceberg's format version " + metadata.formatVersion());
        } else if (!metadata.encryptionKeys().isEmpty()
                || metadata.properties().containsKey(TableProperties.ENCRYPTION_TABLE_KEY)) {
            return Optional.of("encrypted Iceberg tables");
        }
        Set<String> names = new HashSet<>();
        for (NestedField field : new TreeMap<>(TypeUtil.indexById(schema.asStruct())).values()) {
            String name = schema.findColumnName(field.fieldId());
            if (!IcebergTypes.isSupported(field.type())) {
                return Optional.of("Iceberg's type %s, which column `%s` has".formatted(field.type(), name));
            } else if (!names.add(name.toLowerCase(Locale.ROOT))) {
                return Optional.of("columns whose names differ only in case, such as `%s`".formatted(name));
            }
        }
        return metadata.specs().stream()
                .flatMap(spec -> spec.fields().stream())
                .filter(field -> field.transform() instanceof UnknownTransform<?, ?>)
                .findFirst()
                .map(field -> "the Iceberg partition transform '%s'".formatted(field.transform()));
    }

    static List<ColumnDescriptor> columnsOf(Schema schema) {
        return schema.columns().stream()
                .map(field -> new ColumnDescriptor(
                        IcebergTypes.nameOf(field),
                        IcebergTypes.toSql(field.type()),
                        requireNonNullElse(field.doc(), ""),
                        io.nyala.metadata.table.ColumnStatistics.UNKNOWN))
                .toList();
    }

    /** In order, so that one state always gives the same bytes. No class is loaded because a table names it. */
    static Map<String, String> fileProperties(TableMetadata metadata) {
        Map<String, String> properties = new TreeMap<>(metadata.properties());
        properties
                .keySet()
                .removeIf(key -> !key.startsWith("write.") && !key.equals(TableProperties.DEFAULT_NAME_MAPPING));
        properties.remove(TableProperties.WRITE_LOCATION_PROVIDER_IMPL);
        return properties;
    }

    private static void describeColumns(Schema schema, SourceState.Builder state) {
        TableReport.Builder description =
                state.getDescriptionBuilder().addColumns(new Field("nullable", SqlType.STRING).toProto());
        List<String> key = new ArrayList<>();
        for (NestedField field : schema.columns()) {
            description.addRowsBuilder().addValues(Constants.of(Boolean.toString(field.isOptional())));
            if (field.isRequired()) {
                state.addRequired(IcebergTypes.nameOf(field)).putColumnClauses(IcebergTypes.nameOf(field), "NOT NULL");
            }
            if (schema.identifierFieldIds().contains(field.fieldId())) {
                key.add(PartitionSpecs.quote(field.name()));
            }
        }
        if (!key.isEmpty()) {
            state.addClauses("PRIMARY KEY (%s) NOT ENFORCED".formatted(String.join(", ", key)));
        }
    }

    private void allowChanges(TableMetadata metadata, SourceState.Builder state) {
        Optional<String> refusal = refusalOfAll(operations);
        if (refusal.isPresent()) {
            state.setRefusal(refusal.get());
            return;
        }
        state.addChanges(ChangeKind.INSERT).addChanges(ChangeKind.OVERWRITE).addChanges(ChangeKind.TRUNCATE);
        if (metadata.formatVersion() == 1) {
            state.setRefusal("Iceberg's format version 1 has no row-level changes, so set 'format-version'='2'");
            return;
        }
        List<String> otherModes = new ArrayList<>();
        MODES.forEach((kind, key) -> {
            if (metadata.property(key, RecordProperties.MERGE_ON_READ)
                    .equalsIgnoreCase(RecordProperties.MERGE_ON_READ)) {
                state.addChanges(kind);
            } else {
                otherModes.add("'%s'='%s'".formatted(key, metadata.properties().get(key)));
            }
        });
        state.setRefusal(
                otherModes.isEmpty()
                        ? "MERGE does that for an Iceberg table"
                        : "Nyala changes rows only by merge-on-read, and the table has "
                                + String.join(", ", otherModes));
    }

    static Optional<String> refusalOfAll(Operations operations) {
        int version = operations.current().formatVersion();
        return version > LAST_WRITTEN_VERSION
                ? Optional.of("Nyala only reads Iceberg's format version " + version)
                : operations.refusal();
    }

    /** An estimate: equality deletes are not counted, and a position may be deleted twice. */
    private static OptionalLong rowCount(@Nullable Snapshot snapshot) {
        if (snapshot == null) {
            return OptionalLong.of(0);
        }
        long deleted = total(snapshot, SnapshotSummary.TOTAL_POS_DELETES_PROP).orElse(0);
        return total(snapshot, SnapshotSummary.TOTAL_RECORDS_PROP).stream()
                .map(rows -> rows > deleted ? rows - deleted : rows)
                .findFirst();
    }

    static OptionalLong total(Snapshot snapshot, String key) {
        String value = snapshot.summary() == null ? "" : snapshot.summary().getOrDefault(key, "");
        return value.matches("\\d{1,18}") ? OptionalLong.of(Long.parseLong(value)) : OptionalLong.empty();
    }
}
