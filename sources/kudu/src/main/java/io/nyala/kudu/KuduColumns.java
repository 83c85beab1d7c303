package io.nyala.kudu;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.protobuf.ByteString;
import io.nyala.metadata.error.ErrorCode;
import io.nyala.metadata.error.NyalaException;
import io.nyala.metadata.type.Field;
import io.nyala.metadata.type.SqlType;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.temporal.ChronoField;
import java.util.Locale;
import java.util.Optional;
import org.apache.kudu.ColumnSchema;
import org.apache.kudu.Schema;
import org.apache.kudu.Type;
import org.jspecify.annotations.Nullable;

/** Kudu's columns in the terms of SQL, where names have no case. */
public final class KuduColumns {
    public static final long MICROS_PER_SECOND = 1_000_000;
    public static final int NANOS_PER_MICRO = 1_000;

    private KuduColumns() {}

    public static String name(ColumnSchema column) {
        return column.getName().toLowerCase(Locale.ROOT);
    }

    public static SqlType type(ColumnSchema column) {
        return switch (column.getType()) {
            case BOOL -> SqlType.BOOLEAN;
            case INT8 -> SqlType.TINYINT;
            case INT16 -> SqlType.SMALLINT;
            case INT32 -> SqlType.INT;
            case INT64 -> SqlType.BIGINT;
            case FLOAT -> SqlType.FLOAT;
            case DOUBLE -> SqlType.DOUBLE;
            case STRING -> SqlType.STRING;
            case BINARY -> SqlType.BINARY;
            case DATE -> SqlType.DATE;
            case UNIXTIME_MICROS -> SqlType.TIMESTAMP;
            case VARCHAR -> SqlType.varchar(column.getTypeAttributes().getLength());
            case DECIMAL ->
                SqlType.decimal(
                        column.getTypeAttributes().getPrecision(),
                        column.getTypeAttributes().getScale());
        };
    }

    public static Optional<ColumnSchema> find(Schema schema, String name) {
        return schema.getColumns().stream()
                .filter(column -> name(column).equals(name))
                .findFirst();
    }

    /** The column by which a statement was planned. Fails if Kudu's schema has changed since. */
    public static ColumnSchema planned(Schema schema, Field field) {
        return find(schema, field.name())
                .filter(column -> type(column).equals(field.type()))
                .orElseThrow(() -> new NyalaException(
                        ErrorCode.SCHEMA_MISMATCH,
                        "the Kudu table no longer has the column `%s` of the type %s. Run the statement again after REFRESH."
                                .formatted(field.name(), field.type())));
    }

    /** Rounded down. */
    public static long micros(LocalDateTime time) {
        return time.toEpochSecond(ZoneOffset.UTC) * MICROS_PER_SECOND
                + time.get(ChronoField.NANO_OF_SECOND) / NANOS_PER_MICRO;
    }

    /**
     * A value of {@code Constants.toJava} as the client takes it for the column, a DATE as an Integer. Empty unless the
     * column can hold exactly that value, and the client pass it on.
     */
    public static Optional<Object> exactly(Object value, ColumnSchema column) {
        try {
            return Optional.ofNullable(
                    switch (value) {
                        case Boolean truth -> column.getType() == Type.BOOL ? truth : null;
                        case Long number -> number(BigDecimal.valueOf(number), column);
                        case BigDecimal number -> number(number, column);
                        case Double real -> real(real, column);
                        case byte[] bytes -> bytes(bytes, type(column));
                        case LocalDate date ->
                            type(column).equals(SqlType.DATE) ? Math.toIntExact(date.toEpochDay()) : null;
                        case LocalDateTime time ->
                            type(column).equals(SqlType.TIMESTAMP)
                                            && time.get(ChronoField.NANO_OF_SECOND) % NANOS_PER_MICRO == 0
                                    ? micros(time)
                                    : null;
                        default -> null;
                    });
        } catch (ArithmeticException _) {
            return Optional.empty();
        }
    }

    private static @Nullable Object number(BigDecimal number, ColumnSchema column) {
        return switch (column.getType()) {
            case INT8 -> number.byteValueExact();
            case INT16 -> number.shortValueExact();
            case INT32 -> number.intValueExact();
            case INT64 -> number.longValueExact();
            case DECIMAL -> {
                BigDecimal scaled = number.setScale(column.getTypeAttributes().getScale(), RoundingMode.UNNECESSARY);
                yield scaled.precision() <= column.getTypeAttributes().getPrecision() ? scaled : null;
            }
            default -> null;
        };
    }

    private static @Nullable Object real(Double real, ColumnSchema column) {
        return switch (column.getType()) {
            case FLOAT -> Double.compare(real.floatValue(), real) == 0 ? real.floatValue() : null;
            case DOUBLE -> real;
            default -> null;
        };
    }

    private static @Nullable Object bytes(byte[] bytes, SqlType type) {
        if (type.equals(SqlType.BINARY)) {
            return bytes;
        }
        boolean fits = type.equals(SqlType.STRING) || (type.isText() && bytes.length <= type.precision());
        return fits && ByteString.copyFrom(bytes).isValidUtf8() ? new String(bytes, UTF_8) : null;
    }
}
