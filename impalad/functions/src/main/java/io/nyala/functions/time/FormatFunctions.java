package io.nyala.functions.time;

import io.nyala.functions.call.CallSite;
import io.nyala.functions.call.Compiled;
import io.nyala.functions.call.Nulls;
import io.nyala.functions.call.Scalar;
import io.nyala.functions.call.Setting;
import io.nyala.functions.call.Text;
import io.nyala.functions.call.TextBuilder;
import io.nyala.functions.call.Timestamp;
import io.nyala.metadata.error.ErrorCode;
import io.nyala.metadata.error.NyalaException;
import io.nyala.metadata.type.SqlType;

/** The functions that write and read times by patterns. */
public final class FormatFunctions {
    private FormatFunctions() {}

    /** The Java pattern that a call writes by. */
    public static final class JavaFormat extends Compiled<TimePattern> {
        public JavaFormat(CallSite site) {
            super(site, 1, "the pattern", JavaPattern::forWriting);
        }

        private void write(long seconds, long nanos, Text source, Nulls nulls, TextBuilder result) {
            TimePattern pattern = orNull(source, nulls);
            if (pattern != null && Timestamp.isInRange(seconds)) {
                pattern.write(seconds, nanos, result);
            } else {
                nulls.returnNull();
            }
        }
    }

    /** The SQL pattern that a call writes by. */
    public static final class SqlFormat extends Compiled<TimePattern> {
        public SqlFormat(CallSite site) {
            super(
                    site,
                    1,
                    "the pattern",
                    source -> SqlPattern.forWriting(source, site.argumentType(0).equals(SqlType.DATE)));
        }
    }

    public record ZonedFormat(JavaFormat format, ZoneName zones) {
        public ZonedFormat(CallSite site) {
            this(new JavaFormat(site), new ZoneName(site));
        }
    }

    public record ZonedReader(JavaPatternReader reader, ZoneName zones) {
        public ZonedReader(CallSite site) {
            this(new JavaPatternReader(site), new ZoneName(site));
        }
    }

    @Scalar(
            name = "from_timestamp",
            doc = "A time, written by a Java pattern.",
            example = "from_timestamp('2024-02-29 13:14:15', 'd MMM yyyy, HH:mm') -> 29 Feb 2024, 13:14")
    public static void fromTimestamp(Timestamp time, Text pattern, JavaFormat format, Nulls nulls, TextBuilder result) {
        format.write(time.seconds(), time.nanos(), pattern, nulls, result);
    }

    @Scalar(
            name = "from_unixtime",
            settings = Setting.UNIX_TIME_ZONE,
            doc = "The time that is some seconds after the start of 1970, in the usual form or by a Java pattern.",
            example = "from_unixtime(86400, 'yyyy/MM/dd') -> 1970/01/02")
    public static void fromUnixTime(
            long seconds, Text pattern, Text zone, ZonedFormat zoned, Nulls nulls, TextBuilder result) {
        zoned.format().write(zoned.zones().of(zone).toLocal(seconds), 0, pattern, nulls, result);
    }

    @Scalar(
            name = "to_timestamp",
            settings = Setting.START,
            doc = "A text that is read by a Java pattern, or seconds since 1970, as a TIMESTAMP.",
            example = "to_timestamp('29/Feb/2024', 'dd/MMM/yyyy') -> 2024-02-29 00:00:00")
    public static void toTimestamp(
            Text text, Text pattern, Timestamp now, JavaPatternReader reader, Nulls nulls, Timestamp result) {
        result.set(reader.read(text, pattern, now, nulls), reader.nanos(), nulls);
    }

    @Scalar(
            name = "unix_timestamp",
            settings = {Setting.START, Setting.UNIX_TIME_ZONE})
    public static long unixTimestamp(
            Text text, Text pattern, Timestamp now, Text zone, ZonedReader zoned, Nulls nulls) {
        long local = zoned.reader().read(text, pattern, now, nulls);
        return Timestamp.isInRange(local) ? zoned.zones().of(zone).firstInstant(local) : nulls.returnNull();
    }

    @Scalar(
            name = "cast_to_string",
            doc = "CAST(… AS STRING FORMAT …), for a pattern that need not be a literal.",
            example = "cast_to_string(date '2024-02-29', 'Dy, FMMonth DD') -> Thu, February 29")
    public static void castToString(Timestamp time, Text pattern, SqlFormat format, TextBuilder result) {
        format.of(pattern).write(time.seconds(), time.nanos(), result);
    }

    @Scalar(name = "cast_to_string", types = "DATE, STRING -> STRING")
    public static void castToString(long day, Text pattern, SqlFormat format, TextBuilder result) {
        format.of(pattern).write(day * Timestamp.SECONDS_PER_DAY, 0, result);
    }

    @Scalar(
            name = "cast_to_timestamp",
            settings = Setting.START,
            doc = "CAST(… AS TIMESTAMP FORMAT …), for a pattern that need not be a literal.",
            example = "cast_to_timestamp('2024/060 1 pm', 'YYYY-DDD HH AM') -> 2024-02-29 13:00:00")
    public static void castToTimestamp(
            Text text, Text pattern, Timestamp now, SqlPatternReader reader, Nulls nulls, Timestamp result) {
        result.set(reader.read(text, pattern, now), reader.nanos(), nulls);
    }

    @Scalar(
            name = "cast_to_date",
            types = "STRING, STRING, TIMESTAMP -> DATE",
            settings = Setting.START,
            doc = "CAST(… AS DATE FORMAT …), for a pattern that need not be a literal.",
            example = "cast_to_date('2024-09-4', 'IYYY-IW-ID') -> 2024-02-29")
    public static long castToDate(Text text, Text pattern, Timestamp now, SqlPatternReader reader) {
        long seconds = reader.read(text, pattern, now);
        if (seconds == FieldValues.NO_TIME) {
            throw new NyalaException(
                    ErrorCode.INVALID_VALUE, text.quoted() + " is no DATE of the form " + pattern.quoted());
        }
        return seconds / Timestamp.SECONDS_PER_DAY;
    }
}
