package io.nyala.functions.call;

import io.nyala.columns.Value;
import io.nyala.metadata.error.ErrorCode;
import io.nyala.metadata.error.NyalaException;
import io.nyala.metadata.type.SqlType;
import io.nyala.metadata.type.TypeKind;
import java.util.List;
import java.util.Optional;

/** How the type of a result follows from the arguments. The rules for DECIMAL are those of Impala's DECIMAL_V2. */
public enum ResultRule {
    /** The signature's type; if that is {@code T} or has parameters, the first argument's. */
    DECLARED,
    /** The next wider integer, up to BIGINT. */
    WIDER,
    SUM,
    PRODUCT,
    QUOTIENT,
    REMAINDER,
    /** The scale that the second argument gives, or 0, and a digit for the carry. */
    ROUNDED,
    /** The scale that the second argument gives, or 0. */
    TRUNCATED;

    private static final int MIN_REDUCED_SCALE = 6;

    public SqlType apply(TypeKind declared, List<SqlType> types, List<Optional<Value>> constants) {
        if (this == DECLARED) {
            return declared == TypeKind.DECIMAL ? types.getFirst() : SqlType.of(declared);
        }
        SqlType a = types.getFirst();
        SqlType b = types.getLast();
        int scale = Math.max(a.scale(), b.scale());
        return switch (this) {
            case DECLARED, WIDER -> wider(a);
            case SUM -> fitted(Math.max(wholeDigits(a), wholeDigits(b)) + 1, scale);
            case PRODUCT -> fitted(wholeDigits(a) + wholeDigits(b) + 1, a.scale() + b.scale());
            case QUOTIENT ->
                fitted(wholeDigits(a) + b.scale(), Math.max(MIN_REDUCED_SCALE, a.scale() + b.precision() + 1));
            case REMAINDER -> fitted(Math.min(wholeDigits(a), wholeDigits(b)), scale);
            case ROUNDED, TRUNCATED -> rounded(a, constants.size() == 1 ? 0 : places(constants.get(1)));
        };
    }

    private SqlType rounded(SqlType type, long places) {
        int scale = Math.clamp(places, 0, type.scale());
        int carry = this == ROUNDED && places < type.scale() ? 1 : 0;
        return SqlType.decimal(Math.clamp(wholeDigits(type) + scale + carry, 1, SqlType.MAX_DECIMAL_PRECISION), scale);
    }

    private static long places(Optional<Value> constant) {
        if (constant.orElse(Value.NULL) instanceof Value.OfLong(long places)) {
            return places;
        }
        throw new NyalaException(
                ErrorCode.TYPE_MISMATCH, "the number of places to keep of a DECIMAL must be a constant, and not NULL");
    }

    private static SqlType wider(SqlType type) {
        return switch (type.kind()) {
            case TINYINT -> SqlType.SMALLINT;
            case SMALLINT -> SqlType.INT;
            default -> SqlType.BIGINT;
        };
    }

    private static int wholeDigits(SqlType type) {
        return type.precision() - type.scale();
    }

    /** Gives up places after the point where 38 digits are too few. */
    private static SqlType fitted(int wholeDigits, int scale) {
        int excess = wholeDigits + scale - SqlType.MAX_DECIMAL_PRECISION;
        return excess <= 0
                ? SqlType.decimal(wholeDigits + scale, scale)
                : SqlType.decimal(
                        SqlType.MAX_DECIMAL_PRECISION, Math.max(scale - excess, Math.min(scale, MIN_REDUCED_SCALE)));
    }
}
