package io.nyala.functions.time;

import io.nyala.functions.call.Scalar;
import io.nyala.functions.call.Timestamp;

/** How far apart two dates or times are. */
public final class DateDifferences {
    private static final String OF_DATES = "DATE, DATE -> INT";
    private static final double DAYS_PER_MONTH = 31;

    private DateDifferences() {}

    @Scalar(
            name = "datediff",
            types = OF_DATES,
            neverFails = true,
            doc = "The days from the second date to the first, whatever the times of day.",
            example = "datediff('2024-03-01 00:00:00', '2024-02-28 23:59:59') -> 2")
    public static int dateDiff(int end, int start) {
        return end - start;
    }

    @Scalar(name = "datediff", neverFails = true)
    public static int dateDiff(Timestamp end, Timestamp start) {
        return end.day() - start.day();
    }

    @Scalar(
            name = "months_between",
            types = "DATE, DATE -> DOUBLE",
            doc = "The months from the second date to the first. A day is a 31st, unless both dates end their months.",
            example = "months_between('2024-04-30', '2024-02-29') -> 2")
    public static double monthsBetween(int end, int start) {
        int months =
                12 * (DateFields.year(end) - DateFields.year(start)) + DateFields.month(end) - DateFields.month(start);
        return Calendar.lastDayOfMonth(end) == end && Calendar.lastDayOfMonth(start) == start
                ? months
                : months + (DateFields.day(end) - DateFields.day(start)) / DAYS_PER_MONTH;
    }

    @Scalar(name = "months_between")
    public static double monthsBetween(Timestamp end, Timestamp start) {
        return monthsBetween(end.day(), start.day());
    }

    @Scalar(
            name = "int_months_between",
            types = OF_DATES,
            doc = "What months_between gives, without the fraction.",
            example = "int_months_between('2024-04-14', '2024-02-15') -> 1")
    public static int wholeMonthsBetween(int end, int start) {
        return (int) monthsBetween(end, start);
    }

    @Scalar(name = "int_months_between")
    public static int wholeMonthsBetween(Timestamp end, Timestamp start) {
        return (int) monthsBetween(end, start);
    }

    @Scalar(
            name = "date_cmp",
            types = OF_DATES,
            neverFails = true,
            doc = "-1, 0 or 1, as the first date is before, on or after the second.",
            example = "date_cmp('2024-02-28', '2024-02-29') -> -1")
    public static int compare(int first, int second) {
        return Integer.signum(first - second);
    }

    @Scalar(
            name = "timestamp_cmp",
            neverFails = true,
            doc = "-1, 0 or 1, as the first time is before, at or after the second.",
            example = "timestamp_cmp('2024-02-29 00:00:01', '2024-02-29') -> 1")
    public static int compare(Timestamp first, Timestamp second) {
        return Integer.signum(first.compare(second));
    }
}
