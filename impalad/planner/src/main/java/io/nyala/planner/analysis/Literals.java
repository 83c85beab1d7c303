package io.nyala.planner.analysis;

import io.nyala.columns.Layout;
import io.nyala.columns.Value;
import io.nyala.functions.ValueText;
import io.nyala.metadata.error.ErrorCode;
import io.nyala.metadata.error.NyalaException;
import io.nyala.metadata.type.SqlType;
import io.nyala.planner.expression.Literal;
import io.nyala.sql.StringEscapes;
import io.nyala.sql.tree.Expression;
import java.math.BigDecimal;
import java.math.BigInteger;

/** Gives literals Impala's types. */
final class Literals {
    private Literals() {}

    /** The smallest integer type that holds the number, or else a DECIMAL of just its digits, or else DOUBLE. */
    static Literal number(Expression.NumberLiteral literal) {
        BigDecimal number = literal.value();
        long scale = Math.max(number.scale(), 0);
        long wholeDigits = number.signum() == 0 ? 0 : Math.max((long) number.precision() - number.scale(), 0);
        if (wholeDigits + scale > SqlType.MAX_DECIMAL_PRECISION) {
            return floatingPoint(literal);
        }
        BigInteger unscaled = number.signum() == 0
                ? BigInteger.ZERO
                : number.setScale((int) scale).unscaledValue();
        if (scale == 0 && unscaled.bitLength() < Long.SIZE) {
            return Literal.of(unscaled.longValueExact(), integerType(unscaled.bitLength() + 1));
        }
        SqlType type = SqlType.decimal((int) (wholeDigits + scale), (int) scale);
        return Layout.of(type) == Layout.LONG
                ? Literal.of(unscaled.longValueExact(), type)
                : new Literal(Value.OfWide.of(unscaled), type);
    }

    private static SqlType integerType(int bits) {
        if (bits <= Byte.SIZE) {
            return SqlType.TINYINT;
        }
        if (bits <= Short.SIZE) {
            return SqlType.SMALLINT;
        }
        return bits <= Integer.SIZE ? SqlType.INT : SqlType.BIGINT;
    }

    private static Literal floatingPoint(Expression.NumberLiteral literal) {
        double value = literal.value().doubleValue();
        if (Double.isInfinite(value) || (value == 0 && literal.value().signum() != 0)) {
            throw new NyalaException(
                    ErrorCode.NUMERIC_OVERFLOW,
                    literal.position(),
                    "the number " + literal.value() + " is outside the range of DOUBLE");
        }
        return new Literal(new Value.OfDouble(value), SqlType.DOUBLE);
    }

    static Literal string(Expression.StringLiteral literal) {
        byte[] bytes = Errors.at(literal.position(), () -> StringEscapes.decode(literal.source()));
        return new Literal(Value.ofBytes(bytes, 0, bytes.length), SqlType.STRING);
    }

    static Literal typed(Expression.TypedLiteral literal) {
        return new Literal(
                Errors.at(literal.position(), () -> ValueText.parse(literal.type(), literal.text())), literal.type());
    }

    static Literal text(String text) {
        return new Literal(Value.ofText(text), SqlType.STRING);
    }
}
