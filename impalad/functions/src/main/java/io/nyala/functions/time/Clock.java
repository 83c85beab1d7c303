package io.nyala.functions.time;

import io.nyala.functions.call.Scalar;
import io.nyala.functions.call.Setting;
import io.nyala.functions.call.Text;
import io.nyala.functions.call.TextBuilder;
import io.nyala.functions.call.Timestamp;
import java.time.Instant;
import java.time.format.DateTimeFormatter;
import java.util.Locale;

/** The present time, which is the statement's start wherever it is asked for. */
public final class Clock {
    private static final DateTimeFormatter TIME_OF_DAY =
            DateTimeFormatter.ofPattern("EEE MMM dd HH:mm:ss yyyy zzz", Locale.US);

    private Clock() {}

    @Scalar(
            name = {"now", "current_timestamp"},
            settings = {Setting.START, Setting.TIME_ZONE},
            doc = "When the statement started, in TIMEZONE.",
            example = "typeof(now()) -> TIMESTAMP")
    public static void now(Timestamp start, Text zone, ZoneName zones, Timestamp result) {
        result.load(zones.of(zone).toLocal(start.seconds()), start.nanos());
    }

    @Scalar(
            name = "utc_timestamp",
            settings = Setting.START,
            doc = "When the statement started, in UTC.",
            example = "typeof(utc_timestamp()) -> TIMESTAMP")
    public static void utcTimestamp(Timestamp start, Timestamp result) {
        result.load(start.seconds(), start.nanos());
    }

    @Scalar(
            name = "current_date",
            types = "TIMESTAMP, STRING -> DATE",
            settings = {Setting.START, Setting.TIME_ZONE},
            doc = "The day on which the statement started, in TIMEZONE.",
            example = "typeof(current_date()) -> DATE")
    public static int currentDate(Timestamp start, Text zone, ZoneName zones) {
        now(start, zone, zones, start);
        return start.day();
    }

    @Scalar(name = "unix_timestamp", settings = Setting.START)
    public static long unixTimestamp(Timestamp start) {
        return start.seconds();
    }

    @Scalar(
            name = "timeofday",
            settings = {Setting.START, Setting.TIME_ZONE},
            doc = "When the statement started, in the form `Thu Feb 29 13:14:15 2024 CET`.",
            example = "typeof(timeofday()) -> STRING")
    public static void timeOfDay(Timestamp start, Text zone, TextBuilder result) {
        result.append(TIME_OF_DAY.format(Instant.ofEpochSecond(start.seconds()).atZone(Zone.idOf(zone))));
    }
}
