package io.nyala.functions.time;

import io.nyala.functions.call.Scalar;
import io.nyala.functions.call.TextBuilder;
import io.nyala.functions.call.Timestamp;

/** The parts of a DATE, or of the date of a TIMESTAMP. */
public final class DateFields {
    private static final String OF_DATE = "DATE -> INT";

    private DateFields() {}

    @Scalar(
            name = "year",
            types = OF_DATE,
            neverFails = true,
            doc = "The year.",
            example = "year(date '2024-02-29') -> 2024")
    public static int year(int day) {
        return Calendar.year(Calendar.dateOf(day));
    }

    @Scalar(name = "year", neverFails = true)
    public static int year(Timestamp time) {
        return year(time.day());
    }

    @Scalar(
            name = "quarter",
            types = OF_DATE,
            neverFails = true,
            doc = "The quarter, from 1 to 4.",
            example = "quarter(date '2024-04-01') -> 2")
    public static int quarter(int day) {
        return (month(day) + 2) / 3;
    }

    @Scalar(name = "quarter", neverFails = true)
    public static int quarter(Timestamp time) {
        return quarter(time.day());
    }

    @Scalar(
            name = "month",
            types = OF_DATE,
            neverFails = true,
            doc = "The month, from 1 to 12.",
            example = "month(date '2024-02-29') -> 2")
    public static int month(int day) {
        return Calendar.month(Calendar.dateOf(day));
    }

    @Scalar(name = "month", neverFails = true)
    public static int month(Timestamp time) {
        return month(time.day());
    }

    @Scalar(
            name = {"day", "dayofmonth"},
            types = OF_DATE,
            neverFails = true,
            doc = "The day of the month.",
            example = "day(date '2024-02-29') -> 29")
    public static int day(int day) {
        return Calendar.dayOfMonth(Calendar.dateOf(day));
    }

    @Scalar(
            name = {"day", "dayofmonth"},
            neverFails = true)
    public static int day(Timestamp time) {
        return day(time.day());
    }

    @Scalar(
            name = "dayofweek",
            types = OF_DATE,
            neverFails = true,
            doc = "The day of the week, from 1 for Sunday.",
            example = "dayofweek(date '2024-02-29') -> 5")
    public static int dayOfWeek(int day) {
        return Math.floorMod(day + 4, 7) + 1;
    }

    @Scalar(name = "dayofweek", neverFails = true)
    public static int dayOfWeek(Timestamp time) {
        return dayOfWeek(time.day());
    }

    @Scalar(
            name = "dayofyear",
            types = OF_DATE,
            neverFails = true,
            doc = "The day of the year, from 1.",
            example = "dayofyear(date '2024-02-29') -> 60")
    public static int dayOfYear(int day) {
        return day - Calendar.dayOf(year(day), 1, 1) + 1;
    }

    @Scalar(name = "dayofyear", neverFails = true)
    public static int dayOfYear(Timestamp time) {
        return dayOfYear(time.day());
    }

    @Scalar(
            name = {"week", "weekofyear"},
            types = OF_DATE,
            neverFails = true,
            doc = "The ISO week, from 1 for the one with the year's first Thursday.",
            example = "week(date '2024-12-30') -> 1")
    public static int week(int day) {
        return (dayOfYear(Calendar.thursday(day)) + 6) / 7;
    }

    @Scalar(
            name = {"week", "weekofyear"},
            neverFails = true)
    public static int week(Timestamp time) {
        return week(time.day());
    }

    @Scalar(
            name = "dayname",
            types = "DATE -> STRING",
            doc = "The day of the week, in English.",
            example = "dayname(date '2024-02-29') -> Thursday")
    public static void dayName(int day, TextBuilder result) {
        Names.WEEKDAYS.write(Calendar.isoWeekday(day), Names.MAX_LENGTH, Names.Casing.CAPITALIZED, result);
    }

    @Scalar(name = "dayname")
    public static void dayName(Timestamp time, TextBuilder result) {
        dayName(time.day(), result);
    }

    @Scalar(
            name = "monthname",
            types = "DATE -> STRING",
            doc = "The month, in English.",
            example = "monthname(date '2024-02-29') -> February")
    public static void monthName(int day, TextBuilder result) {
        Names.MONTHS.write(month(day), Names.MAX_LENGTH, Names.Casing.CAPITALIZED, result);
    }

    @Scalar(name = "monthname")
    public static void monthName(Timestamp time, TextBuilder result) {
        monthName(time.day(), result);
    }

    @Scalar(name = "to_date", doc = "The date, as a STRING.", example = "to_date('2024-02-29 13:14:15') -> 2024-02-29")
    public static void toDate(Timestamp time, TextBuilder result) {
        TimeText.writeDate(time.day(), result);
    }
}
