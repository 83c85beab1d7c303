package io.nyala.storage.format;

import java.time.ZoneId;
import java.time.ZoneOffset;

/**
 * The query options that change what a file's values mean.
 *
 * @param timeZone TIMEZONE, in which timestamps that are stored as instants are shown
 * @param convertLegacyHiveTimestamps CONVERT_LEGACY_HIVE_PARQUET_UTC_TIMESTAMPS
 * @param preferTwoLevelLists whether PARQUET_ARRAY_RESOLUTION starts with TWO_LEVEL
 */
public record ReadOptions(ZoneId timeZone, boolean convertLegacyHiveTimestamps, boolean preferTwoLevelLists) {
    public static final ReadOptions DEFAULT = new ReadOptions(ZoneOffset.UTC, false, false);
}
