package io.nyala.functions.time;

import static io.nyala.functions.time.DateArithmetic.bounded;
import static io.nyala.functions.time.DateArithmetic.moveToDay;

import io.nyala.functions.call.Nulls;
import io.nyala.functions.call.Scalar;
import io.nyala.functions.call.Timestamp;

/**
 * Adding and subtracting years and months. A day that the new month lacks becomes its last. A result outside the range
 * of its type is NULL.
 */
public final class MonthArithmetic {
    private static final String ON_DATE = "DATE, BIGINT -> DATE";

    private MonthArithmetic() {}

    @Scalar(
            name = "years_add",
            types = ON_DATE,
            doc = "Some years later.",
            example = "years_add(date '2024-02-29', 1) -> 2025-02-28")
    public static long yearsAdd(int day, long years, Nulls nulls) {
        return Calendar.orNull(Calendar.addMonths(day, 12 * bounded(years)), nulls);
    }

    @Scalar(name = "years_add")
    public static void yearsAdd(Timestamp time, long years, Nulls nulls, Timestamp result) {
        moveToDay(time, Calendar.addMonths(time.day(), 12 * bounded(years)), nulls, result);
    }

    @Scalar(
            name = "years_sub",
            types = ON_DATE,
            doc = "Some years earlier.",
            example = "years_sub(date '2024-02-29', 1) -> 2023-02-28")
    public static long yearsSub(int day, long years, Nulls nulls) {
        return Calendar.orNull(Calendar.addMonths(day, -12 * bounded(years)), nulls);
    }

    @Scalar(name = "years_sub")
    public static void yearsSub(Timestamp time, long years, Nulls nulls, Timestamp result) {
        moveToDay(time, Calendar.addMonths(time.day(), -12 * bounded(years)), nulls, result);
    }

    @Scalar(
            name = {"months_add", "add_months"},
            types = ON_DATE,
            doc = "Some months later. The last day of a month stays the last.",
            example = "months_add(date '2024-02-29', 1) -> 2024-03-31")
    public static long monthsAdd(int day, long months, Nulls nulls) {
        return Calendar.orNull(addKeepingLastDay(day, bounded(months)), nulls);
    }

    @Scalar(name = {"months_add", "add_months"})
    public static void monthsAdd(Timestamp time, long months, Nulls nulls, Timestamp result) {
        moveToDay(time, addKeepingLastDay(time.day(), bounded(months)), nulls, result);
    }

    @Scalar(
            name = "months_sub",
            types = ON_DATE,
            doc = "Some months earlier. The last day of a month stays the last.",
            example = "months_sub(date '2024-02-29', 1) -> 2024-01-31")
    public static long monthsSub(int day, long months, Nulls nulls) {
        return monthsAdd(day, -bounded(months), nulls);
    }

    @Scalar(name = "months_sub")
    public static void monthsSub(Timestamp time, long months, Nulls nulls, Timestamp result) {
        monthsAdd(time, -bounded(months), nulls, result);
    }

    @Scalar(
            name = "months_add_interval",
            types = ON_DATE,
            doc = "The operator + with an INTERVAL of months, which keeps the day of the month.",
            example = "months_add_interval(date '2024-02-29', 1) -> 2024-03-29")
    public static long intervalAdd(int day, long months, Nulls nulls) {
        return Calendar.orNull(Calendar.addMonths(day, bounded(months)), nulls);
    }

    @Scalar(name = "months_add_interval")
    public static void intervalAdd(Timestamp time, long months, Nulls nulls, Timestamp result) {
        moveToDay(time, Calendar.addMonths(time.day(), bounded(months)), nulls, result);
    }

    @Scalar(
            name = "months_sub_interval",
            types = ON_DATE,
            doc = "The operator - with an INTERVAL of months, which keeps the day of the month.",
            example = "months_sub_interval(date '2024-02-29', 1) -> 2024-01-29")
    public static long intervalSub(int day, long months, Nulls nulls) {
        return intervalAdd(day, -bounded(months), nulls);
    }

    @Scalar(name = "months_sub_interval")
    public static void intervalSub(Timestamp time, long months, Nulls nulls, Timestamp result) {
        intervalAdd(time, -bounded(months), nulls, result);
    }

    private static int addKeepingLastDay(int day, long months) {
        int moved = Calendar.addMonths(day, months);
        return Calendar.isInRange(moved) && day == Calendar.lastDayOfMonth(day)
                ? Calendar.lastDayOfMonth(moved)
                : moved;
    }
}
