package io.nyala.planner.expression;

import io.nyala.columns.Layout;
import io.nyala.columns.Value;
import io.nyala.metadata.type.SqlType;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;
import java.util.Optional;

/** Reads and writes literals as the numbers that they stand for. */
public final class Numbers {
    private static final int NANOSECOND_DIGITS = 9;

    private Numbers() {}

    /** A finite number as it is, a DATE in days and a TIMESTAMP in seconds since 1970. */
    public static Optional<BigDecimal> valueOf(Literal literal) {
        int scale = literal.type().scale();
        return switch (literal.value()) {
            case Value.OfLong(long value) -> Optional.of(BigDecimal.valueOf(value, scale));
            case Value.OfDouble(double value) ->
                Double.isFinite(value) ? Optional.of(new BigDecimal(value)) : Optional.empty();
            case Value.OfWide(long seconds, long nanos)
            when literal.type().equals(SqlType.TIMESTAMP) ->
                Optional.of(BigDecimal.valueOf(seconds).add(BigDecimal.valueOf(nanos, NANOSECOND_DIGITS)));
            case Value.OfWide wide -> Optional.of(new BigDecimal(wide.toBigInteger(), scale));
            case Value.OfBytes _, Value.OfList _, Value.OfStruct _, Value.Null _ -> Optional.empty();
        };
    }

    /** The literal of an integer or DECIMAL type, if the type holds exactly this number. */
    public static Optional<Literal> exactly(BigDecimal number, SqlType type) {
        BigDecimal scaled = number.setScale(type.scale(), RoundingMode.DOWN);
        BigInteger unscaled = scaled.unscaledValue();
        boolean fits = type.isDecimal() ? scaled.precision() <= type.precision() : unscaled.bitLength() < bitsOf(type);
        if (!fits || scaled.compareTo(number) != 0) {
            return Optional.empty();
        }
        Value value = Layout.of(type) == Layout.WIDE
                ? Value.OfWide.of(unscaled)
                : new Value.OfLong(unscaled.longValueExact());
        return Optional.of(new Literal(value, type));
    }

    /** Whether a cast from an integer or DECIMAL type keeps every value as it is. */
    public static boolean widens(SqlType from, SqlType to) {
        if (from.isInteger() && to.isInteger()) {
            return bitsOf(from) <= bitsOf(to);
        }
        if (from.isInteger() && to.equals(SqlType.DOUBLE)) {
            return bitsOf(from) <= Integer.SIZE;
        }
        return (from.isInteger() || from.isDecimal())
                && to.isDecimal()
                && from.scale() <= to.scale()
                && wholeDigitsOf(from) <= wholeDigitsOf(to);
    }

    private static int wholeDigitsOf(SqlType type) {
        return type.isDecimal()
                ? type.precision() - type.scale()
                : Long.toString(Long.MAX_VALUE >> (Long.SIZE - bitsOf(type))).length();
    }

    private static int bitsOf(SqlType integer) {
        return switch (integer.kind()) {
            case TINYINT -> Byte.SIZE;
            case SMALLINT -> Short.SIZE;
            case INT -> Integer.SIZE;
            default -> Long.SIZE;
        };
    }
}
