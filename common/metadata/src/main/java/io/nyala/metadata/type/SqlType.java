package io.nyala.metadata.type;

import static java.util.stream.Collectors.joining;

import io.nyala.proto.TypesProto;
import java.util.List;

/**
 * A SQL type.
 *
 * @param precision the digits of a DECIMAL or the length of a CHAR or VARCHAR, otherwise 0
 * @param fields an ARRAY's {@code item}, a MAP's {@code key} and {@code value}, or a STRUCT's fields
 */
public record SqlType(TypeKind kind, int precision, int scale, List<Field> fields) {
    public static final int MAX_DECIMAL_PRECISION = 38;
    public static final int MAX_CHAR_LENGTH = 255;
    public static final int MAX_VARCHAR_LENGTH = 65_535;

    public static final SqlType NULL = of(TypeKind.NULL);
    public static final SqlType BOOLEAN = of(TypeKind.BOOLEAN);
    public static final SqlType TINYINT = of(TypeKind.TINYINT);
    public static final SqlType SMALLINT = of(TypeKind.SMALLINT);
    public static final SqlType INT = of(TypeKind.INT);
    public static final SqlType BIGINT = of(TypeKind.BIGINT);
    public static final SqlType FLOAT = of(TypeKind.FLOAT);
    public static final SqlType DOUBLE = of(TypeKind.DOUBLE);
    public static final SqlType STRING = of(TypeKind.STRING);
    public static final SqlType BINARY = of(TypeKind.BINARY);
    public static final SqlType DATE = of(TypeKind.DATE);
    public static final SqlType TIMESTAMP = of(TypeKind.TIMESTAMP);

    public SqlType {
        fields = List.copyOf(fields);
    }

    /** The type of a kind that has no parameters. */
    public static SqlType of(TypeKind kind) {
        return new SqlType(kind, 0, 0, List.of());
    }

    public static SqlType decimal(int precision, int scale) {
        checkRange("A DECIMAL's precision", precision, 1, MAX_DECIMAL_PRECISION);
        checkRange("The scale of a DECIMAL(" + precision + ")", scale, 0, precision);
        return new SqlType(TypeKind.DECIMAL, precision, scale, List.of());
    }

    public static SqlType varchar(int length) {
        checkRange("A VARCHAR's length", length, 1, MAX_VARCHAR_LENGTH);
        return new SqlType(TypeKind.VARCHAR, length, 0, List.of());
    }

    public static SqlType character(int length) {
        checkRange("A CHAR's length", length, 1, MAX_CHAR_LENGTH);
        return new SqlType(TypeKind.CHAR, length, 0, List.of());
    }

    public static SqlType array(SqlType item) {
        return new SqlType(TypeKind.ARRAY, 0, 0, List.of(new Field("item", item)));
    }

    public static SqlType map(SqlType key, SqlType value) {
        return new SqlType(TypeKind.MAP, 0, 0, List.of(new Field("key", key), new Field("value", value)));
    }

    public static SqlType struct(List<Field> fields) {
        return new SqlType(TypeKind.STRUCT, 0, 0, fields);
    }

    private static void checkRange(String subject, int value, int min, int max) {
        if (value < min || value > max) {
            throw new IllegalArgumentException("%s must be from %d to %d, not %d".formatted(subject, min, max, value));
        }
    }

    public boolean isInteger() {
        return kind == TypeKind.TINYINT || kind == TypeKind.SMALLINT || kind == TypeKind.INT || kind == TypeKind.BIGINT;
    }

    public boolean isFloatingPoint() {
        return kind == TypeKind.FLOAT || kind == TypeKind.DOUBLE;
    }

    public boolean isDecimal() {
        return kind == TypeKind.DECIMAL;
    }

    public boolean isNumeric() {
        return isInteger() || isFloatingPoint() || isDecimal();
    }

    public boolean isText() {
        return kind == TypeKind.STRING || kind == TypeKind.VARCHAR || kind == TypeKind.CHAR;
    }

    public boolean isNested() {
        return kind == TypeKind.ARRAY || kind == TypeKind.MAP || kind == TypeKind.STRUCT;
    }

    /** What a collection is a list of: an ARRAY's item, or a struct of a MAP's key and value. */
    public SqlType elementType() {
        return kind == TypeKind.MAP ? struct(fields) : fields.getFirst().type();
    }

    public static SqlType fromProto(TypesProto.Type type) {
        return new SqlType(
                TypeKind.valueOf(type.getKind().name()),
                type.getPrecision(),
                type.getScale(),
                type.getFieldsList().stream().map(Field::fromProto).toList());
    }

    public static List<SqlType> fromProto(List<TypesProto.Type> types) {
        return types.stream().map(SqlType::fromProto).toList();
    }

    public TypesProto.Type toProto() {
        TypesProto.Type.Builder type = TypesProto.Type.newBuilder()
                .setKind(TypesProto.Type.Kind.valueOf(kind.name()))
                .setPrecision(precision)
                .setScale(scale);
        fields.forEach(field -> type.addFields(field.toProto()));
        return type.build();
    }

    /** The type as SQL spells it. */
    @Override
    public String toString() {
        return switch (kind) {
            case NULL -> "NULL_TYPE";
            case DECIMAL -> "DECIMAL(" + precision + "," + scale + ")";
            case VARCHAR, CHAR -> kind + "(" + precision + ")";
            case ARRAY, MAP ->
                fields.stream().map(field -> field.type().toString()).collect(joining(",", kind + "<", ">"));
            case STRUCT ->
                fields.stream().map(field -> field.name() + ":" + field.type()).collect(joining(",", "STRUCT<", ">"));
            default -> kind.name();
        };
    }
}
