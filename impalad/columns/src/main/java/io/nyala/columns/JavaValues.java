package io.nyala.columns;

import com.google.protobuf.ByteString;
import io.nyala.metadata.type.SqlType;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;
import java.nio.ByteBuffer;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.temporal.ChronoField;
import org.jspecify.annotations.Nullable;

/** Scalars to and from Java's objects, for the libraries of other projects. No hot path uses it. */
public final class JavaValues {
    private JavaValues() {}

    /** A Boolean, Long, Double, BigDecimal, byte[], LocalDate or LocalDateTime. Strings are bytes too. */
    public static @Nullable Object toJava(Value value, SqlType type) {
        return switch (value) {
            case Value.Null _ -> null;
            case Value.OfLong(long number) ->
                switch (type.kind()) {
                    case BOOLEAN -> number != 0;
                    case DATE -> LocalDate.ofEpochDay(number);
                    case DECIMAL -> BigDecimal.valueOf(number, type.scale());
                    default -> number;
                };
            case Value.OfDouble(double number) -> number;
            case Value.OfWide wide when type.isDecimal() -> new BigDecimal(wide.toBigInteger(), type.scale());
            case Value.OfWide(long seconds, long nanos) ->
                LocalDateTime.ofEpochSecond(seconds, (int) nanos, ZoneOffset.UTC);
            case Value.OfBytes(ByteString bytes) -> bytes.toByteArray();
            case Value.OfList _, Value.OfStruct _ -> throw Layout.notScalar();
        };
    }

    /** Takes what {@link #toJava} gives, and strings, buffers and narrower numbers too. The value must fit the type. */
    public static Value of(@Nullable Object value, SqlType type) {
        return switch (value) {
            case null -> Value.NULL;
            case Boolean truth -> truth ? Value.TRUE : Value.FALSE;
            case BigDecimal decimal -> {
                BigInteger digits =
                        decimal.setScale(type.scale(), RoundingMode.UNNECESSARY).unscaledValue();
                yield Layout.of(type) == Layout.LONG
                        ? new Value.OfLong(digits.longValueExact())
                        : Value.OfWide.of(digits);
            }
            case Number number ->
                type.isFloatingPoint()
                        ? new Value.OfDouble(number.doubleValue())
                        : new Value.OfLong(number.longValue());
            case CharSequence text -> Value.ofText(text.toString());
            case byte[] bytes -> Value.ofBytes(bytes, 0, bytes.length);
            case ByteBuffer bytes -> new Value.OfBytes(ByteString.copyFrom(bytes.duplicate()));
            case LocalDate date -> new Value.OfLong(date.toEpochDay());
            case LocalDateTime time ->
                new Value.OfWide(time.toEpochSecond(ZoneOffset.UTC), time.get(ChronoField.NANO_OF_SECOND));
            default -> throw new IllegalArgumentException("no " + type + " holds a " + value.getClass());
        };
    }
}
