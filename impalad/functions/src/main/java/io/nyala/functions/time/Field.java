package io.nyala.functions.time;

/** What an element of a pattern stands for, and the values that it may have in a text. */
enum Field {
    YEAR(0, 9999),
    /** A year whose two digits name the nearest turn of a century. */
    ROUND_YEAR(0, 9999),
    QUARTER(1, 4),
    MONTH(1, 12),
    WEEK_OF_YEAR(1, 53),
    WEEK_OF_MONTH(1, 5),
    DAY_OF_YEAR(1, 366),
    DAY(1, 31),
    /** From Sunday. */
    WEEKDAY(1, 7),
    ISO_YEAR(0, 9999),
    ISO_WEEK(1, 53),
    /** From Monday. */
    ISO_WEEKDAY(1, 7),
    HOUR(0, 23),
    HOUR_OF_HALF_DAY(1, 12),
    /** 1 after noon. */
    HALF_DAY(0, 1),
    MINUTE(0, 59),
    SECOND(0, 59),
    SECOND_OF_DAY(0, 86_399),
    NANOSECOND(0, 999_999_999),
    OFFSET_HOURS(0, 15),
    OFFSET_MINUTES(0, 59);

    private final int min;
    private final int max;

    Field(int min, int max) {
        this.min = min;
        this.max = max;
    }

    boolean isOfDate() {
        return compareTo(HOUR) < 0;
    }

    boolean isYear() {
        return this == YEAR || this == ROUND_YEAR || this == ISO_YEAR;
    }

    boolean allows(int value) {
        return value >= min && value <= max;
    }

    int of(int day, int secondOfDay, int nanos) {
        return switch (this) {
            case YEAR, ROUND_YEAR -> DateFields.year(day);
            case QUARTER -> DateFields.quarter(day);
            case MONTH -> DateFields.month(day);
            case WEEK_OF_YEAR -> (DateFields.dayOfYear(day) + 6) / 7;
            case WEEK_OF_MONTH -> (DateFields.day(day) + 6) / 7;
            case DAY_OF_YEAR -> DateFields.dayOfYear(day);
            case DAY -> DateFields.day(day);
            case WEEKDAY -> DateFields.dayOfWeek(day);
            case ISO_YEAR -> Calendar.isoYear(day);
            case ISO_WEEK -> DateFields.week(day);
            case ISO_WEEKDAY -> Calendar.isoWeekday(day);
            case HOUR -> secondOfDay / 3600;
            case HOUR_OF_HALF_DAY -> (secondOfDay / 3600 + 11) % 12 + 1;
            case HALF_DAY -> secondOfDay / (12 * 3600);
            case MINUTE -> secondOfDay / 60 % 60;
            case SECOND -> secondOfDay % 60;
            case SECOND_OF_DAY -> secondOfDay;
            case NANOSECOND -> nanos;
            case OFFSET_HOURS, OFFSET_MINUTES -> 0;
        };
    }
}
