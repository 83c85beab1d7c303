package io.nyala.functions.time;

import io.nyala.functions.call.CallSite;
import io.nyala.functions.call.Compiled;
import io.nyala.functions.call.Nulls;
import io.nyala.functions.call.Scalar;
import io.nyala.functions.call.Text;
import io.nyala.functions.call.Timestamp;
import io.nyala.metadata.error.ErrorCode;
import io.nyala.metadata.error.NyalaException;

/** The functions that go to a day by its place in the week or month. */
public final class DayFinders {
    private DayFinders() {}

    /** The day of the week that a call names, from 1 for Monday. */
    public static final class Weekday extends Compiled<Integer> {
        public Weekday(CallSite site) {
            super(site, 1, "the day of the week", Weekday::parse);
        }

        private static int parse(Text name) {
            int limit = name.length() == Names.SHORT_LENGTH ? Names.SHORT_LENGTH : Names.MAX_LENGTH;
            int weekday = Names.WEEKDAYS.find(name, 0, limit);
            if (weekday < 0 || Names.WEEKDAYS.length(weekday, limit) != name.length()) {
                throw new NyalaException(
                        ErrorCode.INVALID_VALUE, name.quoted() + " is no day such as 'Monday' or 'Mon'");
            }
            return weekday;
        }

        private int daysUntil(Text name, int day) {
            return Math.floorMod(of(name) - Calendar.isoWeekday(day) - 1, 7) + 1;
        }
    }

    @Scalar(
            name = "next_day",
            types = "DATE, STRING -> DATE",
            doc = "The first later day that is the named day of the week.",
            example = "next_day(date '2024-02-29', 'Thu') -> 2024-03-07")
    public static long nextDay(int day, Text name, Weekday weekday, Nulls nulls) {
        return Calendar.orNull((long) day + weekday.daysUntil(name, day), nulls);
    }

    @Scalar(name = "next_day")
    public static void nextDay(Timestamp time, Text name, Weekday weekday, Nulls nulls, Timestamp result) {
        DateArithmetic.daysAdd(time, weekday.daysUntil(name, time.day()), nulls, result);
    }

    @Scalar(
            name = "last_day",
            types = "DATE -> DATE",
            doc = "The last day of the month, at midnight.",
            example = "last_day(date '2024-02-01') -> 2024-02-29")
    public static int lastDay(int day) {
        return Calendar.lastDayOfMonth(day);
    }

    @Scalar(name = "last_day")
    public static void lastDay(Timestamp time, Timestamp result) {
        result.load((long) lastDay(time.day()) * Timestamp.SECONDS_PER_DAY, 0);
    }
}
