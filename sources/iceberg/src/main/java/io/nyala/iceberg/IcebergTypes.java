package io.nyala.iceberg;

import io.nyala.metadata.error.ErrorCode;
import io.nyala.metadata.error.NyalaException;
import io.nyala.metadata.type.Field;
import io.nyala.metadata.type.SqlType;
import java.util.List;
import java.util.Locale;
import java.util.UUID;
import org.apache.iceberg.Schema;
import org.apache.iceberg.types.Type;
import org.apache.iceberg.types.TypeUtil;
import org.apache.iceberg.types.Types;
import org.apache.iceberg.types.Types.NestedField;

/** Iceberg's types to and from SQL's. */
public final class IcebergTypes {
    public static final long MICROS_PER_SECOND = 1_000_000;
    public static final int NANOS_PER_MICRO = 1_000;

    private IcebergTypes() {}

    /** SQL's names are in small letters, and Iceberg's need not be. */
    public static String nameOf(NestedField field) {
        return field.name().toLowerCase(Locale.ROOT);
    }

    public static List<Field> columnsOf(Schema schema) {
        return toSql(schema.asStruct()).fields();
    }

    /** Only for a type that is {@linkplain #isSupported supported} at every depth. */
    public static SqlType toSql(Type type) {
        return switch (type.typeId()) {
            case BOOLEAN -> SqlType.BOOLEAN;
            case INTEGER -> SqlType.INT;
            case LONG -> SqlType.BIGINT;
            case FLOAT -> SqlType.FLOAT;
            case DOUBLE -> SqlType.DOUBLE;
            case DECIMAL -> SqlType.decimal(((Types.DecimalType) type).precision(), ((Types.DecimalType) type).scale());
            case DATE -> SqlType.DATE;
            case TIMESTAMP -> SqlType.TIMESTAMP;
            case STRING, TIME, UUID -> SqlType.STRING;
            case BINARY, FIXED -> SqlType.BINARY;
            case LIST -> SqlType.array(toSql(type.asListType().elementType()));
            case MAP ->
                SqlType.map(
                        toSql(type.asMapType().keyType()),
                        toSql(type.asMapType().valueType()));
            case STRUCT ->
                SqlType.struct(type.asStructType().fields().stream()
                        .map(field -> new Field(nameOf(field), toSql(field.type())))
                        .toList());
            default ->
                throw new NyalaException(ErrorCode.NOT_SUPPORTED, "Nyala does not support Iceberg's type " + type);
        };
    }

    /** Of the type itself, whatever its parts are. */
    public static boolean isSupported(Type type) {
        return switch (type.typeId()) {
            case TIMESTAMP_NANO, VARIANT, GEOMETRY, GEOGRAPHY, UNKNOWN -> false;
            default -> true;
        };
    }

    public static boolean isInstant(Type type) {
        return type instanceof Types.TimestampType timestamp && timestamp.shouldAdjustToUTC();
    }

    /** @param ids gives one to each part of a nested type */
    public static Type fromSql(String column, SqlType type, TypeUtil.NextID ids) {
        List<Field> parts = type.fields();
        return switch (type.kind()) {
            case BOOLEAN -> Types.BooleanType.get();
            case TINYINT, SMALLINT, INT -> Types.IntegerType.get();
            case BIGINT -> Types.LongType.get();
            case FLOAT -> Types.FloatType.get();
            case DOUBLE -> Types.DoubleType.get();
            case DECIMAL -> Types.DecimalType.of(type.precision(), type.scale());
            case DATE -> Types.DateType.get();
            case TIMESTAMP -> Types.TimestampType.withoutZone();
            case STRING -> Types.StringType.get();
            case BINARY -> Types.BinaryType.get();
            case ARRAY -> Types.ListType.ofOptional(ids.get(), fromSql(column, type.elementType(), ids));
            case MAP ->
                Types.MapType.ofOptional(
                        ids.get(),
                        ids.get(),
                        fromSql(column, parts.getFirst().type(), ids),
                        fromSql(column, parts.getLast().type(), ids));
            case STRUCT ->
                Types.StructType.of(parts.stream()
                        .map(part -> NestedField.optional(ids.get(), part.name(), fromSql(column, part.type(), ids)))
                        .toList());
            case CHAR, VARCHAR, NULL ->
                throw new NyalaException(
                        ErrorCode.NOT_SUPPORTED,
                        "Iceberg has no type %s, which column `%s` needs. Use STRING.".formatted(type, column));
        };
    }
}
