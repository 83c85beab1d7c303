package io.nyala.hbase.table;

import io.nyala.metadata.type.SqlType;

/** How a value is spelt in a row key, a qualifier or a cell. */
public enum Encoding {
    /** The bytes of a string, as they are. */
    VERBATIM,
    /** A number with its most significant byte first, or a truth value in one byte. */
    FIXED,
    /** As a field of a text file. */
    TEXT;

    /** How many bytes a type takes as {@link #FIXED}, or 0 if it has no such form. */
    public static int width(SqlType type) {
        return switch (type.kind()) {
            case BOOLEAN, TINYINT -> Byte.BYTES;
            case SMALLINT -> Short.BYTES;
            case INT, FLOAT -> Integer.BYTES;
            case BIGINT, DOUBLE -> Long.BYTES;
            default -> 0;
        };
    }

    /** The {@link #FIXED} form of an integer, or of a truth value as 0 or 1. */
    public static byte[] fixed(long value, SqlType type) {
        byte[] bytes = new byte[width(type)];
        for (int i = 0; i < bytes.length; i++) {
            bytes[bytes.length - 1 - i] = (byte) (value >> (i * Byte.SIZE));
        }
        return bytes;
    }

    public static byte[] fixed(double value, SqlType type) {
        return fixed(
                type.equals(SqlType.FLOAT) ? Float.floatToIntBits((float) value) : Double.doubleToLongBits(value),
                type);
    }
}
