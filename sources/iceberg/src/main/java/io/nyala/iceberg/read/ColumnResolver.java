package io.nyala.iceberg.read;

import static java.util.Objects.requireNonNullElse;

import io.nyala.iceberg.Details;
import io.nyala.iceberg.IcebergTypes;
import io.nyala.metadata.type.SqlType;
import io.nyala.metadata.type.TypeKind;
import io.nyala.storage.format.FileColumn;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import org.apache.iceberg.Schema;
import org.apache.iceberg.mapping.MappedField;
import org.apache.iceberg.mapping.MappedFields;
import org.apache.iceberg.types.Type;
import org.apache.iceberg.types.Types;
import org.apache.iceberg.types.Types.NestedField;
import org.jspecify.annotations.Nullable;

/**
 * Renames a file's columns, at every depth, so that matching them by name is matching them by id. All keep their places.
 *
 * @param constants by field id, the values of the file's identity partition fields
 * @param zone in which instants are shown
 */
record ColumnResolver(Schema schema, Map<Integer, byte @Nullable []> constants, ZoneId zone) {
    /** No column of a table has this name. */
    private static final String UNUSED = "";

    /** @param names null if the file has ids of its own */
    List<FileColumn> resolve(List<FileColumn> columns, @Nullable MappedFields names) {
        return fields(schema.asStruct(), columns, names);
    }

    private List<FileColumn> fields(Types.StructType struct, List<FileColumn> stored, @Nullable MappedFields names) {
        List<FileColumn> columns = new ArrayList<>();
        Set<Integer> found = new HashSet<>();
        for (FileColumn column : stored) {
            int id = idOf(column, names);
            NestedField field = struct.field(id);
            boolean isRead = field != null && !constants.containsKey(id) && found.add(id);
            columns.add(
                    isRead
                            ? value(field, column, names).withName(IcebergTypes.nameOf(field))
                            : column.withName(UNUSED));
        }
        for (NestedField field : struct.fields()) {
            if (constants.containsKey(field.fieldId())) {
                columns.add(constant(field, Details.valueOf(field.type(), constants.get(field.fieldId()))));
            } else if (!found.contains(field.fieldId()) && field.initialDefault() != null) {
                columns.add(constant(field, field.initialDefault()));
            }
        }
        return columns;
    }

    private static int idOf(FileColumn column, @Nullable MappedFields names) {
        if (names == null) {
            return column.id();
        }
        // A mapping that was made from a metastore's columns has lost their capitals.
        Integer id = names.id(column.name());
        return requireNonNullElse(id != null ? id : names.id(column.name().toLowerCase(Locale.ROOT)), FileColumn.NO_ID);
    }

    private FileColumn constant(NestedField field, @Nullable Object value) {
        SqlType type = IcebergTypes.toSql(field.type());
        return FileColumn.of(IcebergTypes.nameOf(field), type)
                .withMeaning(type, ShownValues.constant(field.type(), value, zone));
    }

    /** A column of the wrong type stays as it is, for the scan to refuse. */
    private FileColumn value(NestedField field, FileColumn stored, @Nullable MappedFields siblings) {
        Type type = field.type();
        SqlType storedType = stored.type();
        if (storedType == null) {
            return stored;
        } else if (type.isPrimitiveType()) {
            return ShownValues.mappingOf(type, zone)
                    .filter(mapping -> mapping.storedType().equals(storedType))
                    .map(mapping -> stored.withMeaning(IcebergTypes.toSql(type), mapping))
                    .orElse(stored);
        }
        MappedFields names = siblings == null ? null : below(siblings, field);
        List<NestedField> parts = type.asNestedType().fields();
        if (type.isStructType() && storedType.kind() == TypeKind.STRUCT) {
            return stored.withParts(fields(type.asStructType(), stored.parts(), names));
        } else if (type.isListType() && storedType.kind() == TypeKind.ARRAY) {
            return stored.withParts(readingsOfItem(parts.getFirst(), stored.parts(), names));
        } else if (type.isMapType() && storedType.kind() == TypeKind.MAP) {
            return stored.withParts(IntStream.range(0, stored.parts().size())
                    .mapToObj(i -> value(parts.get(i), stored.parts().get(i), names))
                    .toList());
        }
        return stored;
    }

    private static MappedFields below(MappedFields siblings, NestedField field) {
        MappedField mapped = siblings.field(field.fieldId());
        return mapped == null || mapped.nestedMapping() == null ? MappedFields.of() : mapped.nestedMapping();
    }

    /** Of the two ways to read some of Parquet's lists, leaves the one with the item's id, or else the likelier. */
    private List<FileColumn> readingsOfItem(NestedField item, List<FileColumn> readings, @Nullable MappedFields names) {
        int chosen = readings.getLast().id() == item.fieldId() ? readings.size() - 1 : 0;
        return IntStream.range(0, readings.size())
                .mapToObj(i -> i == chosen
                        ? value(item, readings.get(i), names)
                        : FileColumn.unreadable(UNUSED, readings.get(i).typeName()))
                .toList();
    }
}
