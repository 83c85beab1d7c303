package io.nyala.functions.time;

import io.nyala.functions.call.Timestamp;

/** The fields that were read from one text, and the time that they make together. */
@SuppressWarnings("EnumOrdinal") // An EnumMap would box every value.
final class FieldValues {
    /** Before the range of every type. */
    static final long NO_TIME = Long.MIN_VALUE;

    private final int[] values = new int[Field.values().length];
    private int present;

    void clear() {
        present = 0;
    }

    /** Returns whether the field may have the value. */
    boolean put(Field field, int value) {
        values[field.ordinal()] = value;
        present |= 1 << field.ordinal();
        return field.allows(value);
    }

    /** 0 for a field that was not read. */
    int get(Field field) {
        return has(field) ? values[field.ordinal()] : 0;
    }

    private boolean has(Field field) {
        return (present & (1 << field.ordinal())) != 0;
    }

    /** Seconds since 1970, or {@link #NO_TIME} if the date is incomplete or does not exist. */
    long seconds() {
        int day = day();
        int hour = get(Field.HOUR) + get(Field.HOUR_OF_HALF_DAY) % 12 + 12 * get(Field.HALF_DAY);
        int second = 3600 * hour + 60 * get(Field.MINUTE) + get(Field.SECOND) + get(Field.SECOND_OF_DAY);
        return Calendar.isInRange(day) ? (long) day * Timestamp.SECONDS_PER_DAY + second : NO_TIME;
    }

    private int day() {
        if (has(Field.ISO_YEAR)) {
            int year = get(Field.ISO_YEAR);
            int firstMonday = Calendar.monday(Calendar.dayOf(year, 1, 4));
            int day = firstMonday + 7 * (get(Field.ISO_WEEK) - 1) + get(Field.ISO_WEEKDAY) - 1;
            return year > 0 && Calendar.isoYear(day) == year ? day : Calendar.NO_DAY;
        }
        int year = get(Field.YEAR) + get(Field.ROUND_YEAR);
        if (has(Field.DAY_OF_YEAR)) {
            int day = Calendar.dayOf(year, 1, 1) + get(Field.DAY_OF_YEAR) - 1;
            return year > 0 && DateFields.year(day) == year ? day : Calendar.NO_DAY;
        }
        return Calendar.existingDay(year, get(Field.MONTH), get(Field.DAY));
    }
}
