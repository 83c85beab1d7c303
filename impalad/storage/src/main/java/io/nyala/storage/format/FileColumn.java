package io.nyala.storage.format;

import io.nyala.metadata.type.Field;
import io.nyala.metadata.type.SqlType;
import io.nyala.metadata.type.TypeKind;
import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * A column of a file, or a part of one.
 *
 * @param type the type in whose layout its reader and statistics give values, or null if it cannot be read. A part
 *     that cannot be read has the type NULL in it
 * @param parts a STRUCT's fields; a MAP's key and, if it has one, its value; or the one or two ways to read an
 *     ARRAY's item, the likelier first
 * @param id the field id that the file gives it, or {@link #NO_ID}
 */
public record FileColumn(
        String name,
        @Nullable SqlType type,
        String typeName,
        List<FileColumn> parts,
        int id,
        @Nullable Meaning meaning) {
    public static final int NO_ID = -1;

    /** DECIMAL(38,18) is what Hive makes of a decimal without a type, where no table gives one. */
    private static final SqlType ANY_DECIMAL = SqlType.decimal(38, 18);

    private FileColumn(String name, @Nullable SqlType type, String typeName, List<FileColumn> parts) {
        this(name, type, typeName, parts, NO_ID, null);
    }

    /** Decimals that each have their own precision and scale. A {@link Projection} says in which type to read them. */
    public static FileColumn anyDecimal(String name) {
        return new FileColumn(name, ANY_DECIMAL, TypeKind.DECIMAL.name(), List.of());
    }

    public static FileColumn of(String name, SqlType type) {
        return new FileColumn(name, type, type.toString(), List.of());
    }

    public static FileColumn nested(String name, TypeKind kind, List<FileColumn> parts) {
        String typeName = parts.stream()
                .limit(kind == TypeKind.ARRAY ? 1 : parts.size())
                .map(part -> kind == TypeKind.STRUCT ? part.name + ":" + part.typeName : part.typeName)
                .collect(Collectors.joining(",", kind + "<", ">"));
        List<Field> fields = parts.stream()
                .map(part -> new Field(part.name, Objects.requireNonNullElse(part.type, SqlType.NULL)))
                .toList();
        SqlType type = switch (kind) {
            case ARRAY -> SqlType.array(fields.getFirst().type());
            case MAP ->
                SqlType.map(
                        fields.getFirst().type(),
                        fields.size() > 1 ? fields.get(1).type() : SqlType.NULL);
            default -> SqlType.struct(fields);
        };
        return new FileColumn(name, type, typeName, parts);
    }

    /** A column that is an error only for a query that reads it. */
    public static FileColumn unreadable(String name, String typeName) {
        return new FileColumn(name, null, typeName, List.of());
    }

    public FileColumn withId(int fieldId) {
        return new FileColumn(name, type, typeName, parts, fieldId, meaning);
    }

    public FileColumn withName(String other) {
        return new FileColumn(other, type, typeName, parts, id, meaning);
    }

    /** Its type keeps the file's own names. */
    public FileColumn withParts(List<FileColumn> others) {
        return new FileColumn(name, type, typeName, others, id, meaning);
    }

    /** @param shown the type of the values that it then gives */
    public FileColumn withMeaning(SqlType shown, Meaning other) {
        return new FileColumn(name, shown, typeName, parts, id, other);
    }

    public boolean isAnyDecimal() {
        return typeName.equals(TypeKind.DECIMAL.name()) && ANY_DECIMAL.equals(type);
    }

    public boolean isCollection() {
        return type != null && (type.kind() == TypeKind.ARRAY || type.kind() == TypeKind.MAP);
    }
}
