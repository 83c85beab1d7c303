package io.nyala.functions.time;

import io.nyala.functions.call.Nulls;
import io.nyala.functions.call.Scalar;
import io.nyala.functions.call.Setting;
import io.nyala.functions.call.Text;
import io.nyala.functions.call.TextBuilder;
import io.nyala.functions.call.Timestamp;

/** Conversions between zones, and between timestamps and counts of time since 1970. */
public final class ZoneFunctions {
    private static final int MICROS_PER_SECOND = 1_000_000;
    private static final int NANOS_PER_MICRO = 1000;
    private static final long MAX_MICROS = (Timestamp.MAX_SECONDS + 1) * MICROS_PER_SECOND - 1;

    private ZoneFunctions() {}

    @Scalar(
            name = "from_utc_timestamp",
            doc = "What clocks in the zone show at a time in UTC. An unknown zone counts as UTC.",
            example = "from_utc_timestamp('2024-07-01 12:00:00', 'Europe/Paris') -> 2024-07-01 14:00:00")
    public static void fromUtc(Timestamp time, Text zone, ZoneName zones, Nulls nulls, Timestamp result) {
        result.setOrWarn(zones.orUtc(zone, nulls).toLocal(time.seconds()), time.nanos(), nulls);
    }

    @Scalar(
            name = "to_utc_timestamp",
            doc = "The time in UTC at which clocks in the zone show a time; NULL if they skip or repeat it. With a"
                    + " third argument, true takes the first of a repeated time, false the last, and a skipped time"
                    + " gives the moment of the change.",
            example = "to_utc_timestamp('2024-01-01 12:00:00', 'PST') -> 2024-01-01 20:00:00")
    public static void toUtc(Timestamp time, Text name, ZoneName zones, Nulls nulls, Timestamp result) {
        Zone zone = zones.orUtc(name, nulls);
        long instant = zone.firstInstant(time.seconds());
        if (instant == zone.lastInstant(time.seconds()) && zone.toLocal(instant) == time.seconds()) {
            result.setOrWarn(instant, time.nanos(), nulls);
        } else {
            nulls.returnNull("to_utc_timestamp() gives NULL for a time that the zone's clocks skip or repeat");
        }
    }

    @Scalar(name = "to_utc_timestamp")
    public static void toUtc(Timestamp time, Text name, boolean first, ZoneName zones, Nulls nulls, Timestamp result) {
        Zone zone = zones.orUtc(name, nulls);
        long instant = first ? zone.firstInstant(time.seconds()) : zone.lastInstant(time.seconds());
        result.setOrWarn(instant, time.nanos(), nulls);
    }

    @Scalar(
            name = "unix_timestamp",
            settings = Setting.UNIX_TIME_ZONE,
            doc = "The seconds from 1970 to a time, to a text that is read by a pattern, or to now.",
            example = "unix_timestamp('02.01.1970', 'dd.MM.yyyy') -> 86400")
    public static long unixTimestamp(Timestamp time, Text zone, ZoneName zones) {
        return zones.of(zone).firstInstant(time.seconds());
    }

    @Scalar(name = "from_unixtime", settings = Setting.UNIX_TIME_ZONE)
    public static void fromUnixTime(long seconds, Text zone, ZoneName zones, Nulls nulls, TextBuilder result) {
        long local = zones.of(zone).toLocal(seconds);
        if (Timestamp.isInRange(local)) {
            TimeText.writeTimestamp(local, 0, result);
        } else {
            nulls.returnNull();
        }
    }

    @Scalar(name = "to_timestamp", settings = Setting.UNIX_TIME_ZONE)
    public static void toTimestamp(long seconds, Text zone, ZoneName zones, Nulls nulls, Timestamp result) {
        result.set(zones.of(zone).toLocal(seconds), 0, nulls);
    }

    @Scalar(
            name = "utc_to_unix_micros",
            neverFails = true,
            doc = "The microseconds from 1970 to a time in UTC, rounded.",
            example = "utc_to_unix_micros('1970-01-01 00:00:01.0000005') -> 1000001")
    public static long utcToUnixMicros(Timestamp time) {
        long micros = (time.nanos() + NANOS_PER_MICRO / 2) / NANOS_PER_MICRO;
        return Math.min(time.seconds() * MICROS_PER_SECOND + micros, MAX_MICROS);
    }

    @Scalar(
            name = "unix_micros_to_utc_timestamp",
            doc = "The time in UTC that is some microseconds after the start of 1970.",
            example = "unix_micros_to_utc_timestamp(-1) -> 1969-12-31 23:59:59.999999000")
    public static void unixMicrosToUtc(long micros, Nulls nulls, Timestamp result) {
        long nanos = (long) Math.floorMod(micros, MICROS_PER_SECOND) * NANOS_PER_MICRO;
        result.set(Math.floorDiv(micros, MICROS_PER_SECOND), nanos, nulls);
    }
}
