package io.nyala.iceberg.catalog;

import io.nyala.iceberg.IcebergTypes;
import io.nyala.metadata.error.ErrorCode;
import io.nyala.metadata.error.NyalaException;
import io.nyala.proto.SourceProto.Transform;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Collectors;
import org.apache.iceberg.PartitionField;
import org.apache.iceberg.PartitionSpec;
import org.apache.iceberg.Schema;
import org.apache.iceberg.Table;
import org.apache.iceberg.TableUtil;
import org.apache.iceberg.UpdatePartitionSpec;
import org.apache.iceberg.expressions.Expressions;
import org.apache.iceberg.transforms.Transforms;
import org.apache.iceberg.types.Types.NestedField;

/** Partition specs to and from the transforms of PARTITIONED BY SPEC. */
final class PartitionSpecs {
    private PartitionSpecs() {}

    /** The table with these fields in place of its spec's. A field that it has had before keeps its id. */
    static void replace(Table table, List<Transform> transforms) {
        Schema schema = table.schema();
        List<PartitionField> unwanted = new ArrayList<>(table.spec().fields());
        List<Transform> added = new ArrayList<>();
        for (Transform transform : transforms) {
            int source = sourceOf(schema, transform).fieldId();
            String name = nameOf(transform);
            if (!unwanted.removeIf(field ->
                    field.sourceId() == source && field.transform().toString().equals(name))) {
                added.add(transform);
            }
        }
        // Version 1 keeps a field that is removed, as a void one.
        unwanted.removeIf(field -> field.transform().isVoid() && TableUtil.formatVersion(table) == 1);
        UpdatePartitionSpec update = table.updateSpec();
        unwanted.forEach(field -> update.removeField(field.name()));
        added.forEach(transform -> update.addField(
                Expressions.transform(sourceOf(schema, transform).name(), Transforms.fromString(nameOf(transform)))));
        update.commit();
    }

    static PartitionSpec create(Schema schema, List<Transform> transforms) {
        PartitionSpec.Builder spec = PartitionSpec.builderFor(schema);
        for (Transform transform : transforms) {
            String column = sourceOf(schema, transform).name();
            var _ = switch (nameOf(transform).replaceFirst("\\[.*", "")) {
                case "identity" -> spec.identity(column);
                case "bucket" -> spec.bucket(column, transform.getWidth());
                case "truncate" -> spec.truncate(column, transform.getWidth());
                case "year" -> spec.year(column);
                case "month" -> spec.month(column);
                case "day" -> spec.day(column);
                case "hour" -> spec.hour(column);
                default -> spec.alwaysNull(column);
            };
        }
        return spec.build();
    }

    /** As Iceberg's metadata spells it. */
    private static String nameOf(Transform transform) {
        String name = transform.getName().replaceFirst("^(year|month|day|hour)s$", "$1");
        boolean needsWidth = name.equals("bucket") || name.equals("truncate");
        if (!needsWidth
                && !List.of("identity", "year", "month", "day", "hour", "void").contains(name)) {
            throw new NyalaException(
                    ErrorCode.INVALID_QUERY,
                    "Iceberg has no partition transform `%s`, only identity, bucket, truncate, year, month, day, hour and void"
                            .formatted(name));
        } else if (needsWidth ? transform.getWidth() <= 0 : transform.hasWidth()) {
            throw new NyalaException(
                    ErrorCode.INVALID_QUERY,
                    "the partition transform %s takes %s"
                            .formatted(name, needsWidth ? "a positive number and a column" : "only a column"));
        }
        return needsWidth ? name + "[" + transform.getWidth() + "]" : name;
    }

    private static NestedField sourceOf(Schema schema, Transform transform) {
        NestedField column = ColumnChanges.find(schema, transform.getColumn());
        if (!column.type().isPrimitiveType()
                || !Transforms.fromString(nameOf(transform)).canTransform(column.type())) {
            throw new NyalaException(
                    ErrorCode.TYPE_MISMATCH,
                    "the partition transform %s does not apply to column `%s`, which is %s"
                            .formatted(transform.getName(), transform.getColumn(), IcebergTypes.toSql(column.type())));
        }
        return column;
    }

    /** For SHOW CREATE TABLE. */
    static Optional<String> clause(PartitionSpec spec) {
        return spec.isUnpartitioned()
                ? Optional.empty()
                : Optional.of(spec.fields().stream()
                        .filter(field -> !field.transform().isVoid())
                        .map(field -> spell(field, quote(spec.schema().findColumnName(field.sourceId()))))
                        .collect(Collectors.joining(", ", "PARTITIONED BY SPEC (", ")")));
    }

    private static String spell(PartitionField field, String column) {
        String name = field.transform().toString().toUpperCase(Locale.ROOT);
        if (field.transform().isIdentity()) {
            return column;
        }
        return (name.contains("[") ? name.replace("[", "(").replace("]", ", ") : name + "(") + column + ")";
    }

    static String quote(String column) {
        return "`" + column.toLowerCase(Locale.ROOT) + "`";
    }

    static List<String> identityColumns(PartitionSpec spec) {
        return spec.schema().columns().stream()
                .filter(column -> spec.identitySourceIds().contains(column.fieldId()))
                .map(IcebergTypes::nameOf)
                .toList();
    }
}
