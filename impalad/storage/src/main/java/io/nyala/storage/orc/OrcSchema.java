package io.nyala.storage.orc;

import static io.nyala.storage.io.CorruptDataException.check;

import io.nyala.metadata.error.ErrorCode;
import io.nyala.metadata.error.NyalaException;
import io.nyala.metadata.type.SqlType;
import io.nyala.metadata.type.TypeKind;
import io.nyala.storage.format.FileColumn;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.apache.orc.OrcProto;

/** Reads the footer's types, which form a tree in depth-first order. */
final class OrcSchema {
    /** Admits any type that a table can have. */
    private static final int MAX_DEPTH = 128;

    /** Paths repeat the names of their parents, so without a limit they could outgrow any footer. */
    private static final int MAX_PATH_LENGTH = 200;

    /** Hive's name for a column that has none. */
    private static final String ONLY_COLUMN = "_col0";

    private final List<OrcProto.Type> types;
    private final Set<Integer> encrypted;
    private int lastId;

    private OrcSchema(OrcProto.Footer footer) {
        types = footer.getTypesList();
        encrypted = footer.getEncryption().getVariantsList().stream()
                .map(OrcProto.EncryptionVariant::getRoot)
                .collect(Collectors.toSet());
    }

    /** The fields of the rows. Rows that are not structs are one column. */
    static List<Route> columns(OrcProto.Footer footer) {
        check(footer.getTypesCount() > 0, "it has no schema");
        boolean isStruct = footer.getTypes(0).getKind() == OrcProto.Type.Kind.STRUCT;
        OrcColumn root = new OrcSchema(footer).column(isStruct ? "" : ONLY_COLUMN, "", 0, 0);
        if (isStruct && root.description().type() == null) {
            throw new NyalaException(ErrorCode.NOT_SUPPORTED, "all its columns are encrypted");
        }
        Route rows = new Route(List.of(), root);
        return isStruct ? rows.fields() : List.of(rows);
    }

    private OrcColumn column(String name, String parentPath, int id, int depth) {
        OrcProto.Type type = types.get(id);
        String path = parentPath.isEmpty() || parentPath.length() > MAX_PATH_LENGTH ? name : parentPath + "." + name;
        if (encrypted.contains(id)) {
            // Its ordinary streams hold a mask, such as NULLs or hashes, in place of the values.
            return new OrcColumn(
                    id,
                    type.getKind(),
                    path,
                    FileColumn.unreadable(name, "encrypted").withId(fieldId(type)),
                    List.of());
        }
        List<OrcColumn> parts = parts(type, path, depth);
        List<FileColumn> described = parts.stream().map(OrcColumn::description).toList();
        FileColumn description = switch (type.getKind()) {
            case LIST -> FileColumn.nested(name, TypeKind.ARRAY, described);
            case MAP -> FileColumn.nested(name, TypeKind.MAP, described);
            case STRUCT -> FileColumn.nested(name, TypeKind.STRUCT, described);
            case DECIMAL -> decimal(name, type);
            default -> scalar(name, type);
        };
        return new OrcColumn(id, type.getKind(), path, description.withId(fieldId(type)), parts);
    }

    static int fieldId(OrcProto.Type type) {
        for (OrcProto.StringPair attribute : type.getAttributesList()) {
            if (attribute.getKey().equals("iceberg.id")) {
                return Integer.parseInt(attribute.getValue());
            }
        }
        return FileColumn.NO_ID;
    }

    private List<OrcColumn> parts(OrcProto.Type parent, String path, int depth) {
        List<String> names = switch (parent.getKind()) {
            case LIST -> List.of("item");
            case MAP -> List.of("key", "value");
            case STRUCT -> parent.getFieldNamesList();
            default -> null;
        };
        if (names == null) {
            return List.of();
        }
        check(depth <= MAX_DEPTH, "its schema is nested too deeply");
        check(names.size() == parent.getSubtypesCount(), "a type has the wrong number of parts");
        List<OrcColumn> parts = new ArrayList<>();
        for (int i = 0; i < names.size(); i++) {
            int id = parent.getSubtypes(i);
            check(id > lastId && id < types.size(), "a column has no type");
            lastId = id;
            parts.add(column(names.get(i), path, id, depth + 1));
        }
        return List.copyOf(parts);
    }

    /** Hive 0.11 and 0.12 wrote neither precision nor scale. */
    private static FileColumn decimal(String name, OrcProto.Type stored) {
        int precision = stored.getPrecision();
        int scale = stored.getScale();
        if (precision == 0) {
            return FileColumn.anyDecimal(name);
        }
        return precision <= SqlType.MAX_DECIMAL_PRECISION && scale >= 0 && scale <= precision
                ? FileColumn.of(name, SqlType.decimal(precision, scale))
                : FileColumn.unreadable(name, "DECIMAL(" + precision + "," + scale + ")");
    }

    /** The scan cuts and pads strings to the table's length, so the file's is of no account. */
    private static FileColumn scalar(String name, OrcProto.Type stored) {
        if (!stored.hasKind()) {
            return FileColumn.unreadable(name, "of an unknown type");
        }
        SqlType type = switch (stored.getKind()) {
            case BOOLEAN -> SqlType.BOOLEAN;
            case BYTE -> SqlType.TINYINT;
            case SHORT -> SqlType.SMALLINT;
            case INT -> SqlType.INT;
            case LONG -> SqlType.BIGINT;
            case FLOAT -> SqlType.FLOAT;
            case DOUBLE -> SqlType.DOUBLE;
            case STRING, VARCHAR, CHAR -> SqlType.STRING;
            case BINARY -> SqlType.BINARY;
            case DATE -> SqlType.DATE;
            case TIMESTAMP, TIMESTAMP_INSTANT -> SqlType.TIMESTAMP;
            default -> null;
        };
        return type == null ? FileColumn.unreadable(name, stored.getKind().name()) : FileColumn.of(name, type);
    }
}
