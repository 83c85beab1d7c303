package io.nyala.functions.time;

import io.nyala.functions.call.CallSite;
import io.nyala.functions.call.Compiled;
import io.nyala.functions.call.Scalar;
import io.nyala.functions.call.Text;
import io.nyala.functions.call.Timestamp;
import io.nyala.metadata.type.SqlType;
import java.util.EnumSet;

/** The part of a DATE or TIMESTAMP that an argument names. */
public final class Extraction {
    private Extraction() {}

    /** Those after DAY are of a TIMESTAMP only. */
    enum Unit {
        YEAR,
        QUARTER,
        MONTH,
        DAY,
        HOUR,
        MINUTE,
        SECOND,
        MILLISECOND,
        EPOCH;

        private long of(int day, int secondOfDay, int nanos) {
            return switch (this) {
                case YEAR -> DateFields.year(day);
                case QUARTER -> DateFields.quarter(day);
                case MONTH -> DateFields.month(day);
                case DAY -> DateFields.day(day);
                case HOUR -> secondOfDay / 3600;
                case MINUTE -> secondOfDay / 60 % 60;
                case SECOND -> secondOfDay % 60;
                case MILLISECOND -> secondOfDay % 60 * 1000L + nanos / 1_000_000;
                case EPOCH -> (long) day * Timestamp.SECONDS_PER_DAY + secondOfDay;
            };
        }
    }

    public static final class UnitName extends Compiled<Unit> {
        public UnitName(CallSite site) {
            super(
                    site,
                    site.argumentTypes().indexOf(SqlType.STRING),
                    "the unit",
                    name -> Units.check(Units.named(name, EnumSet.allOf(Unit.class)), Unit.DAY, site));
        }
    }

    @Scalar(
            name = "extract",
            types = "DATE, STRING -> BIGINT",
            doc = "The year, quarter, month or day; of a TIMESTAMP also the hour, minute, second, millisecond of the"
                    + " minute, or epoch.",
            example = "extract(date '2024-02-29', 'month') -> 2")
    public static long extract(int day, Text name, UnitName units) {
        return units.of(name).of(day, 0, 0);
    }

    @Scalar(name = "extract")
    public static long extract(Timestamp time, Text name, UnitName units) {
        return units.of(name).of(time.day(), time.secondOfDay(), (int) time.nanos());
    }

    @Scalar(
            name = "date_part",
            types = "STRING, DATE -> BIGINT",
            doc = "What extract gives, with the unit first.",
            example = "date_part('epoch', '1970-01-02') -> 86400")
    public static long datePart(Text name, int day, UnitName units) {
        return extract(day, name, units);
    }

    @Scalar(name = "date_part")
    public static long datePart(Text name, Timestamp time, UnitName units) {
        return extract(time, name, units);
    }
}
