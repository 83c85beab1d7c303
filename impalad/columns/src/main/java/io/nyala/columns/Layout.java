package io.nyala.columns;

import io.nyala.metadata.error.ErrorCode;
import io.nyala.metadata.error.NyalaException;
import io.nyala.metadata.type.SqlType;

/** How values lie in memory. There are few layouts, so that each kernel needs few loops. */
public enum Layout {
    /** BOOLEAN as 0 or 1, integers, DATE as days since 1970, and DECIMAL up to 18 digits, unscaled. */
    LONG,
    /** DOUBLE, and FLOAT widened. */
    DOUBLE,
    /**
     * Two longs, ordered by the signed high and then the unsigned low one. A DECIMAL over 18 digits is their
     * two's-complement number; a TIMESTAMP is seconds since 1970 and the nanosecond of that second.
     */
    WIDE,
    /** STRING, VARCHAR, BINARY, and CHAR padded with blanks to its length. */
    BYTES,
    /** ARRAY, and MAP as a list of structs of a key and a value. */
    LIST,
    STRUCT;

    public static final int MAX_LONG_DECIMAL_PRECISION = 18;

    public static Layout of(SqlType type) {
        return switch (type.kind()) {
            case NULL, BOOLEAN, TINYINT, SMALLINT, INT, BIGINT, DATE -> LONG;
            case FLOAT, DOUBLE -> DOUBLE;
            case DECIMAL -> type.precision() <= MAX_LONG_DECIMAL_PRECISION ? LONG : WIDE;
            case TIMESTAMP -> WIDE;
            case STRING, VARCHAR, CHAR, BINARY -> BYTES;
            case ARRAY, MAP -> LIST;
            case STRUCT -> STRUCT;
        };
    }

    /** For code that compares or computes with scalars, which the analyzer never gives a nested value. */
    public static NyalaException notScalar() {
        return new NyalaException(ErrorCode.INTERNAL_ERROR, "an ARRAY, MAP or STRUCT stands where a scalar is needed");
    }
}
