package io.nyala.functions.time;

import io.nyala.functions.call.Nulls;
import java.time.Month;
import java.time.Year;

/**
 * The proleptic Gregorian calendar without objects. A <em>day</em> counts from 1970, and a <em>date</em> is a year,
 * month and day of the month packed in an int. Inside, years start in March, which puts the leap day last.
 */
final class Calendar {
    /** 0001-01-01. */
    private static final int MIN_DAY = -719_162;
    /** 9999-12-31. */
    private static final int MAX_DAY = 2_932_896;
    /** Out of range, and so no day. */
    static final int NO_DAY = MAX_DAY + 1;

    private static final int DAYS_FROM_MARCH_OF_YEAR_0 = 719_468;
    private static final int DAYS_IN_400_YEARS = 146_097;
    private static final int DAYS_IN_4_YEARS = 1461;
    private static final int DAYS_IN_5_MONTHS = 153;

    private Calendar() {}

    static int dateOf(int day) {
        // The mask tells the JIT that nothing here is negative, which makes each division cheaper.
        int quarterDays = (4 * (day + DAYS_FROM_MARCH_OF_YEAR_0) + 3) & Integer.MAX_VALUE;
        int century = quarterDays / DAYS_IN_400_YEARS;
        int quarterDaysOfCentury = (quarterDays % DAYS_IN_400_YEARS) | 3;
        int year = 100 * century + quarterDaysOfCentury / DAYS_IN_4_YEARS;
        int dayOfYear = quarterDaysOfCentury % DAYS_IN_4_YEARS / 4;
        int month = (5 * dayOfYear + 2) / DAYS_IN_5_MONTHS;
        int dayOfMonth = dayOfYear - (DAYS_IN_5_MONTHS * month + 2) / 5 + 1;
        int intoNextYear = (9 - month) >>> 31;
        return ((year + intoNextYear) << 9) | ((month + 3 - 12 * intoNextYear) << 5) | dayOfMonth;
    }

    static int year(int date) {
        return date >> 9;
    }

    static int month(int date) {
        return (date >> 5) & 15;
    }

    static int dayOfMonth(int date) {
        return date & 31;
    }

    static int dayOf(int year, int month, int dayOfMonth) {
        int years = month > 2 ? year : year - 1;
        int months = month > 2 ? month - 3 : month + 9;
        int leapDays = years / 4 - years / 100 + years / 400;
        return 365 * years
                + leapDays
                + (DAYS_IN_5_MONTHS * months + 2) / 5
                + dayOfMonth
                - 1
                - DAYS_FROM_MARCH_OF_YEAR_0;
    }

    /** As {@link #dayOf}, but {@link #NO_DAY} for a date that does not exist. */
    static int existingDay(int year, int month, int dayOfMonth) {
        return year >= 1 && month >= 1 && month <= 12 && dayOfMonth >= 1 && dayOfMonth <= monthLength(year, month)
                ? dayOf(year, month, dayOfMonth)
                : NO_DAY;
    }

    static boolean isInRange(long day) {
        return day >= MIN_DAY && day <= MAX_DAY;
    }

    /** A DATE result, which is NULL outside the years 1 to 9999. */
    static long orNull(long day, Nulls nulls) {
        return isInRange(day) ? day : nulls.returnNull();
    }

    /** From 1 for Monday. */
    static int isoWeekday(int day) {
        return Math.floorMod(day + 3, 7) + 1;
    }

    /** The first day of a day's ISO week. */
    static int monday(int day) {
        return day - isoWeekday(day) + 1;
    }

    /** The day that decides which year an ISO week belongs to. */
    static int thursday(int day) {
        return monday(day) + 3;
    }

    static int isoYear(int day) {
        return year(dateOf(thursday(day)));
    }

    static int lastDayOfMonth(int day) {
        int date = dateOf(day);
        return day - dayOfMonth(date) + monthLength(year(date), month(date));
    }

    private static int monthLength(int year, int month) {
        return Month.of(month).length(Year.isLeap(year));
    }

    /** Keeps the day of the month if the new month has it. Outside the years 1 to 9999, gives {@link #NO_DAY}. */
    static int addMonths(int day, long months) {
        int date = dateOf(day);
        long total = 12L * year(date) + month(date) - 1 + months;
        if (total < 12 || total >= 12 * 10_000) {
            return NO_DAY;
        }
        int year = (int) (total / 12);
        int month = (int) (total % 12) + 1;
        return dayOf(year, month, Math.min(dayOfMonth(date), monthLength(year, month)));
    }
}
