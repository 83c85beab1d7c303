package io.nyala.kudu.catalog;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import com.google.protobuf.ByteString;
import io.nyala.kudu.KuduColumns;
import io.nyala.metadata.error.ErrorCode;
import io.nyala.metadata.error.NyalaException;
import io.nyala.metadata.source.Constants;
import io.nyala.metadata.type.SqlType;
import io.nyala.proto.SourceProto.Constant;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeParseException;
import java.time.temporal.ChronoUnit;
import java.util.Optional;
import org.apache.kudu.ColumnSchema;

/** Defaults and bounds, between the constants of statements and the objects of Kudu's client. */
final class StoredValues {
    private StoredValues() {}

    /** @param subject such as "the default of" */
    static Object of(Constant constant, ColumnSchema column, String subject) {
        Object value = Constants.toJava(constant);
        SqlType type = KuduColumns.type(column);
        return Optional.ofNullable(value)
                .flatMap(given -> coerce(given, type))
                .flatMap(coerced -> coerced instanceof LocalDate date && type.equals(SqlType.DATE)
                        ? sqlDate(date)
                        : KuduColumns.exactly(coerced, column))
                .orElseThrow(() -> new NyalaException(
                        ErrorCode.TYPE_MISMATCH,
                        "%s `%s` cannot be %s, which a Kudu column of the type %s does not hold exactly"
                                .formatted(
                                        subject,
                                        KuduColumns.name(column),
                                        value instanceof byte[] bytes
                                                ? quote(bytes)
                                                : requireNonNullElse(value, "NULL"),
                                        type)));
    }

    /** The implicit casts of SQL. */
    private static Optional<Object> coerce(Object value, SqlType type) {
        try {
            return Optional.of(
                    switch (value) {
                        case Number number when type.equals(SqlType.FLOAT) -> (double) number.floatValue();
                        case Number number when type.equals(SqlType.DOUBLE) -> number.doubleValue();
                        case byte[] text when type.equals(SqlType.DATE) -> LocalDate.parse(new String(text, UTF_8));
                        case byte[] text when type.equals(SqlType.TIMESTAMP) -> timestamp(new String(text, UTF_8));
                        case LocalDate date when type.equals(SqlType.TIMESTAMP) -> date.atStartOfDay();
                        default -> value;
                    });
        } catch (DateTimeParseException _) {
            return Optional.empty();
        }
    }

    private static LocalDateTime timestamp(String text) {
        return text.contains(":")
                ? LocalDateTime.parse(text.replace(' ', 'T'))
                : LocalDate.parse(text).atStartOfDay();
    }

    /** The client wants one here, although its calendar lacks some days. */
    private static Optional<Object> sqlDate(LocalDate date) {
        java.sql.Date converted = java.sql.Date.valueOf(date);
        return converted.toLocalDate().equals(date) ? Optional.of(converted) : Optional.empty();
    }

    /** As a query would show it. */
    static String text(Object value, ColumnSchema column) {
        return switch (value) {
            case BigDecimal decimal -> decimal.toPlainString();
            case byte[] bytes -> new String(bytes, UTF_8);
            case java.sql.Date date -> date.toLocalDate().toString();
            case Long micros
            when KuduColumns.type(column).equals(SqlType.TIMESTAMP) ->
                LocalDateTime.ofEpochSecond(0, 0, ZoneOffset.UTC)
                        .plus(micros, ChronoUnit.MICROS)
                        .format(DateTimeFormatter.ISO_LOCAL_DATE_TIME)
                        .replace('T', ' ');
            default -> value.toString();
        };
    }

    /** As a statement would write it. */
    static String literal(Object value, ColumnSchema column) {
        SqlType type = KuduColumns.type(column);
        String text = text(value, column);
        String quoted = quote(value instanceof byte[] bytes ? bytes : text.getBytes(UTF_8));
        return switch (type.kind()) {
            case STRING, VARCHAR, TIMESTAMP -> quoted;
            case DATE -> "DATE " + quoted;
            case FLOAT, DOUBLE, BINARY -> "CAST(%s AS %s)".formatted(quoted, type);
            default -> text;
        };
    }

    private static String quote(byte[] bytes) {
        boolean isText = ByteString.copyFrom(bytes).isValidUtf8();
        StringBuilder literal = new StringBuilder("'");
        new String(bytes, isText ? UTF_8 : ISO_8859_1).codePoints().forEach(point -> {
            if (point < ' ' || (!isText && point > '~')) {
                literal.append("\\x%02x".formatted(point));
            } else {
                literal.append(point == '\'' || point == '\\' ? "\\" : "").appendCodePoint(point);
            }
        });
        return literal.append('\'').toString();
    }
}
