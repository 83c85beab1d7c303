package io.nyala.functions.time;

import io.nyala.functions.call.CallSite;
import io.nyala.functions.call.Compiled;
import io.nyala.functions.call.Nulls;
import io.nyala.functions.call.Scalar;
import io.nyala.functions.call.Text;
import io.nyala.functions.call.Timestamp;
import java.util.EnumSet;
import java.util.Locale;
import java.util.Set;

/** Rounding a DATE or TIMESTAMP down to the start of a period. A start outside the type's range is NULL. */
public final class Truncation {
    private Truncation() {}

    /** Those after DAY are of a TIMESTAMP only. */
    enum Period {
        MILLENNIUM,
        CENTURY,
        DECADE,
        YEAR,
        QUARTER,
        MONTH,
        /** From Monday. */
        WEEK,
        /** From the weekday on which the year began. */
        WEEK_OF_YEAR,
        /** From the weekday on which the month began. */
        WEEK_OF_MONTH,
        DAY,
        HOUR,
        MINUTE,
        SECOND,
        MILLISECONDS,
        MICROSECONDS;

        private int firstDay(int day) {
            int date = Calendar.dateOf(day);
            int year = Calendar.year(date);
            return switch (this) {
                case MILLENNIUM -> Calendar.dayOf(year - (year - 1) % 1000, 1, 1);
                case CENTURY -> Calendar.dayOf(year - (year - 1) % 100, 1, 1);
                case DECADE -> Calendar.existingDay(year - year % 10, 1, 1);
                case YEAR -> Calendar.dayOf(year, 1, 1);
                case QUARTER -> Calendar.dayOf(year, (Calendar.month(date) - 1) / 3 * 3 + 1, 1);
                case MONTH -> day - Calendar.dayOfMonth(date) + 1;
                case WEEK -> Calendar.monday(day);
                case WEEK_OF_YEAR -> day - (day - Calendar.dayOf(year, 1, 1)) % 7;
                case WEEK_OF_MONTH -> day - (Calendar.dayOfMonth(date) - 1) % 7;
                default -> day;
            };
        }

        private void truncate(Timestamp time, Nulls nulls, Timestamp result) {
            long seconds = time.seconds();
            switch (this) {
                case HOUR -> result.load(seconds - Math.floorMod(seconds, 3600), 0);
                case MINUTE -> result.load(seconds - Math.floorMod(seconds, 60), 0);
                case SECOND -> result.load(seconds, 0);
                case MILLISECONDS -> result.load(seconds, time.nanos() / 1_000_000 * 1_000_000);
                case MICROSECONDS -> result.load(seconds, time.nanos() / 1000 * 1000);
                default -> result.set((long) firstDay(time.day()) * Timestamp.SECONDS_PER_DAY, 0, nulls);
            }
        }
    }

    /** The period that a call of {@code trunc} names. */
    public static final class PeriodCode extends Compiled<Period> {
        public PeriodCode(CallSite site) {
            super(site, 1, "the unit", code -> check(parse(code), site));
        }

        private static Period parse(Text code) {
            return switch (code.toString().toUpperCase(Locale.ROOT)) {
                case "SYYYY", "YYYY", "YEAR", "SYEAR", "YYY", "YY", "Y" -> Period.YEAR;
                case "Q" -> Period.QUARTER;
                case "MONTH", "MON", "MM", "RM" -> Period.MONTH;
                case "WW" -> Period.WEEK_OF_YEAR;
                case "W" -> Period.WEEK_OF_MONTH;
                case "DAY", "DY", "D" -> Period.WEEK;
                case "DDD", "DD", "J" -> Period.DAY;
                case "HH", "HH12", "HH24" -> Period.HOUR;
                case "MI" -> Period.MINUTE;
                default -> throw Units.unknown(code, "YYYY, Q, MM, WW, W, DAY, DD, HH, MI");
            };
        }
    }

    /** The period that a call of {@code date_trunc} names. */
    public static final class PeriodName extends Compiled<Period> {
        private static final Set<Period> NAMED =
                EnumSet.complementOf(EnumSet.of(Period.WEEK_OF_YEAR, Period.WEEK_OF_MONTH));

        public PeriodName(CallSite site) {
            super(site, 0, "the unit", name -> check(Units.named(name, NAMED), site));
        }
    }

    private static Period check(Period period, CallSite site) {
        return Units.check(period, Period.DAY, site);
    }

    @Scalar(
            name = "trunc",
            doc =
                    "A number as `truncate` gives it; or the start of a time's year (YYYY), quarter (Q), month (MM),"
                            + " week from Monday (DAY), week of the year (WW) or month (W), day (DD), hour (HH) or minute (MI).",
            example = "trunc('2024-02-29 13:14:15', 'Q') -> 2024-01-01 00:00:00")
    public static void trunc(Timestamp time, Text code, PeriodCode periods, Nulls nulls, Timestamp result) {
        periods.of(code).truncate(time, nulls, result);
    }

    @Scalar(name = "trunc", types = "DATE, STRING -> DATE")
    public static int trunc(int day, Text code, PeriodCode periods) {
        return periods.of(code).firstDay(day);
    }

    @Scalar(
            name = "date_trunc",
            doc = "The start of a time's millennium, century, decade, year, quarter, month, week, day, hour, minute,"
                    + " second, milliseconds or microseconds.",
            example = "date_trunc('week', '2024-02-29 13:14:15') -> 2024-02-26 00:00:00")
    public static void dateTrunc(Text name, Timestamp time, PeriodName periods, Nulls nulls, Timestamp result) {
        periods.of(name).truncate(time, nulls, result);
    }

    @Scalar(name = "date_trunc", types = "STRING, DATE -> DATE")
    public static long dateTrunc(Text name, int day, PeriodName periods, Nulls nulls) {
        return Calendar.orNull(periods.of(name).firstDay(day), nulls);
    }
}
