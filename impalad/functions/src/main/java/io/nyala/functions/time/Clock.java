package io.nyala.functions.time;

import io.nyala.functions.call.Scalar;
import io.nyala.functions.call.Setting;
import io.nyala.functions.call.Text;
import io.nyala.functions.call.Timestamp;
import java.time.Instant;
import java.time.ZoneId;

/** The present time, which is the statement's start wherever it is asked for. */
public final class Clock {
    private Clock() {}

    @Scalar(
            name = {"now", "current_timestamp"},
            settings = {Setting.START, Setting.TIME_ZONE},
            doc = "When the statement started, in TIMEZONE.",
            example = "typeof(now()) -> TIMESTAMP")
    public static void now(Timestamp start, Text zone, Timestamp result) {
        int offset = ZoneId.of(zone.toString())
                .getRules()
                .getOffset(Instant.ofEpochSecond(start.seconds()))
                .getTotalSeconds();
        result.load(start.seconds() + offset, start.nanos());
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
    public static int currentDate(Timestamp start, Text zone) {
        now(start, zone, start);
        return start.day();
    }
}
