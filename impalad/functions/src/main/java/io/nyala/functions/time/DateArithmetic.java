package io.nyala.functions.time;

import io.nyala.functions.call.Nulls;
import io.nyala.functions.call.Scalar;
import io.nyala.functions.call.Timestamp;

/** Adding and subtracting weeks and shorter units. A result outside the range of its type is NULL. */
public final class DateArithmetic {
    private static final String ON_DATE = "DATE, BIGINT -> DATE";
    /** More seconds than lie between any two times, and few enough that no product overflows. */
    private static final long MAX_COUNT = 1L << 40;

    private DateArithmetic() {}

    @Scalar(
            name = "weeks_add",
            types = ON_DATE,
            doc = "Some weeks later.",
            example = "weeks_add(date '2024-02-29', 1) -> 2024-03-07")
    public static long weeksAdd(int day, long weeks, Nulls nulls) {
        return Calendar.orNull(day + 7 * bounded(weeks), nulls);
    }

    @Scalar(name = "weeks_add")
    public static void weeksAdd(Timestamp time, long weeks, Nulls nulls, Timestamp result) {
        moveToDay(time, time.day() + 7 * bounded(weeks), nulls, result);
    }

    @Scalar(
            name = "weeks_sub",
            types = ON_DATE,
            doc = "Some weeks earlier.",
            example = "weeks_sub(date '2024-02-29', 1) -> 2024-02-22")
    public static long weeksSub(int day, long weeks, Nulls nulls) {
        return Calendar.orNull(day - 7 * bounded(weeks), nulls);
    }

    @Scalar(name = "weeks_sub")
    public static void weeksSub(Timestamp time, long weeks, Nulls nulls, Timestamp result) {
        moveToDay(time, time.day() - 7 * bounded(weeks), nulls, result);
    }

    @Scalar(
            name = {"days_add", "date_add", "adddate"},
            types = ON_DATE,
            doc = "Some days later.",
            example = "days_add(date '2024-02-29', 1) -> 2024-03-01")
    public static long daysAdd(int day, long days, Nulls nulls) {
        return Calendar.orNull(day + bounded(days), nulls);
    }

    @Scalar(name = {"days_add", "date_add", "adddate"})
    public static void daysAdd(Timestamp time, long days, Nulls nulls, Timestamp result) {
        moveToDay(time, time.day() + bounded(days), nulls, result);
    }

    @Scalar(
            name = {"days_sub", "date_sub", "subdate"},
            types = ON_DATE,
            doc = "Some days earlier.",
            example = "days_sub(date '2024-02-29', 1) -> 2024-02-28")
    public static long daysSub(int day, long days, Nulls nulls) {
        return Calendar.orNull(day - bounded(days), nulls);
    }

    @Scalar(name = {"days_sub", "date_sub", "subdate"})
    public static void daysSub(Timestamp time, long days, Nulls nulls, Timestamp result) {
        moveToDay(time, time.day() - bounded(days), nulls, result);
    }

    @Scalar(
            name = "hours_add",
            doc = "Some hours later.",
            example = "hours_add('2024-02-29 12:00:00', 1) -> 2024-02-29 13:00:00")
    public static void hoursAdd(Timestamp time, long hours, Nulls nulls, Timestamp result) {
        result.setOrWarn(time.seconds() + 3600 * bounded(hours), time.nanos(), nulls);
    }

    @Scalar(
            name = "hours_sub",
            doc = "Some hours earlier.",
            example = "hours_sub('2024-02-29 12:00:00', 1) -> 2024-02-29 11:00:00")
    public static void hoursSub(Timestamp time, long hours, Nulls nulls, Timestamp result) {
        result.setOrWarn(time.seconds() - 3600 * bounded(hours), time.nanos(), nulls);
    }

    @Scalar(
            name = "minutes_add",
            doc = "Some minutes later.",
            example = "minutes_add('2024-02-29 12:00:00', 1) -> 2024-02-29 12:01:00")
    public static void minutesAdd(Timestamp time, long minutes, Nulls nulls, Timestamp result) {
        result.setOrWarn(time.seconds() + 60 * bounded(minutes), time.nanos(), nulls);
    }

    @Scalar(
            name = "minutes_sub",
            doc = "Some minutes earlier.",
            example = "minutes_sub('2024-02-29 12:00:00', 1) -> 2024-02-29 11:59:00")
    public static void minutesSub(Timestamp time, long minutes, Nulls nulls, Timestamp result) {
        result.setOrWarn(time.seconds() - 60 * bounded(minutes), time.nanos(), nulls);
    }

    @Scalar(
            name = "seconds_add",
            doc = "Some seconds later.",
            example = "seconds_add('2024-02-29 12:00:00', 1) -> 2024-02-29 12:00:01")
    public static void secondsAdd(Timestamp time, long seconds, Nulls nulls, Timestamp result) {
        result.setOrWarn(time.seconds() + bounded(seconds), time.nanos(), nulls);
    }

    @Scalar(
            name = "seconds_sub",
            doc = "Some seconds earlier.",
            example = "seconds_sub('2024-02-29 12:00:00', 1) -> 2024-02-29 11:59:59")
    public static void secondsSub(Timestamp time, long seconds, Nulls nulls, Timestamp result) {
        result.setOrWarn(time.seconds() - bounded(seconds), time.nanos(), nulls);
    }

    @Scalar(
            name = "milliseconds_add",
            doc = "Some milliseconds later.",
            example = "milliseconds_add('2024-02-29 12:00:00', 1) -> 2024-02-29 12:00:00.001000000")
    public static void millisecondsAdd(Timestamp time, long milliseconds, Nulls nulls, Timestamp result) {
        addFractions(time, milliseconds, 1_000, nulls, result);
    }

    @Scalar(
            name = "milliseconds_sub",
            doc = "Some milliseconds earlier.",
            example = "milliseconds_sub('2024-02-29 12:00:00', 1) -> 2024-02-29 11:59:59.999000000")
    public static void millisecondsSub(Timestamp time, long milliseconds, Nulls nulls, Timestamp result) {
        addFractions(time, milliseconds, -1_000, nulls, result);
    }

    @Scalar(
            name = "microseconds_add",
            doc = "Some microseconds later.",
            example = "microseconds_add('2024-02-29 12:00:00', 1) -> 2024-02-29 12:00:00.000001000")
    public static void microsecondsAdd(Timestamp time, long microseconds, Nulls nulls, Timestamp result) {
        addFractions(time, microseconds, 1_000_000, nulls, result);
    }

    @Scalar(
            name = "microseconds_sub",
            doc = "Some microseconds earlier.",
            example = "microseconds_sub('2024-02-29 12:00:00', 1) -> 2024-02-29 11:59:59.999999000")
    public static void microsecondsSub(Timestamp time, long microseconds, Nulls nulls, Timestamp result) {
        addFractions(time, microseconds, -1_000_000, nulls, result);
    }

    @Scalar(
            name = "nanoseconds_add",
            doc = "Some nanoseconds later.",
            example = "nanoseconds_add('2024-02-29 12:00:00', 1) -> 2024-02-29 12:00:00.000000001")
    public static void nanosecondsAdd(Timestamp time, long nanoseconds, Nulls nulls, Timestamp result) {
        addFractions(time, nanoseconds, 1_000_000_000, nulls, result);
    }

    @Scalar(
            name = "nanoseconds_sub",
            doc = "Some nanoseconds earlier.",
            example = "nanoseconds_sub('2024-02-29 12:00:00', 1) -> 2024-02-29 11:59:59.999999999")
    public static void nanosecondsSub(Timestamp time, long nanoseconds, Nulls nulls, Timestamp result) {
        addFractions(time, nanoseconds, -1_000_000_000, nulls, result);
    }

    static long bounded(long count) {
        return Math.clamp(count, -MAX_COUNT, MAX_COUNT);
    }

    static void moveToDay(Timestamp time, long day, Nulls nulls, Timestamp result) {
        result.setOrWarn(day * Timestamp.SECONDS_PER_DAY + time.secondOfDay(), time.nanos(), nulls);
    }

    /** Adds {@code count / perSecond} seconds. A negative divisor subtracts, since not every count can be negated. */
    private static void addFractions(Timestamp time, long count, long perSecond, Nulls nulls, Timestamp result) {
        long nanos = time.nanos() + (count % perSecond) * (Timestamp.NANOS_PER_SECOND / perSecond);
        long seconds = time.seconds() + count / perSecond + Math.floorDiv(nanos, Timestamp.NANOS_PER_SECOND);
        result.setOrWarn(seconds, Math.floorMod(nanos, Timestamp.NANOS_PER_SECOND), nulls);
    }
}
