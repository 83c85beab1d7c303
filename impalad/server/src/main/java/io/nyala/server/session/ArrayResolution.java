package io.nyala.server.session;

/** The values of PARQUET_ARRAY_RESOLUTION, in Impala's order. The last two mean the same: the table's type comes first. */
public enum ArrayResolution {
    THREE_LEVEL,
    TWO_LEVEL,
    TWO_LEVEL_THEN_THREE_LEVEL
}
