package io.nyala.functions.time;

import io.nyala.functions.call.Text;
import io.nyala.functions.call.TextBuilder;
import io.nyala.functions.call.Timestamp;

/**
 * Writes and reads dates and times. The form that is read is {@code yyyy-M-d}, then perhaps blanks or {@code T} and
 * {@code H:m:s[.fraction]}, then perhaps a zone offset, which Impala ignores.
 */
public final class TimeText {
    private static final int NANO_DIGITS = 9;

    private final Cursor cursor = new Cursor();
    private int day;
    private int secondOfDay;
    private int nanos;

    public static void writeDate(int day, TextBuilder out) {
        int date = Calendar.dateOf(day);
        out.appendDigits(Calendar.year(date), 4);
        out.append('-');
        out.appendDigits(Calendar.month(date), 2);
        out.append('-');
        out.appendDigits(Calendar.dayOfMonth(date), 2);
    }

    public static void writeTimestamp(long seconds, long nanos, TextBuilder out) {
        writeDate((int) Math.floorDiv(seconds, Timestamp.SECONDS_PER_DAY), out);
        int second = Math.floorMod(seconds, Timestamp.SECONDS_PER_DAY);
        out.append(' ');
        out.appendDigits(second / 3600, 2);
        out.append(':');
        out.appendDigits(second / 60 % 60, 2);
        out.append(':');
        out.appendDigits(second % 60, 2);
        if (nanos != 0) {
            out.append('.');
            out.appendDigits(nanos, NANO_DIGITS);
        }
    }

    /** Returns whether the text is valid, and then keeps its value. The year may be before 1400. */
    public boolean read(Text text) {
        cursor.start(text);
        secondOfDay = 0;
        nanos = 0;
        int year = cursor.number(4, 4);
        int month = cursor.skip('-') ? cursor.number(1, 2) : -1;
        day = Calendar.existingDay(year, month, cursor.skip('-') ? cursor.number(1, 2) : -1);
        boolean hasTime = cursor.skip('T') || cursor.skipBlanks(text.length()) > 0;
        return day != Calendar.NO_DAY && (!hasTime || readTime(1)) && skipZone() && cursor.atEnd();
    }

    /** As {@link #read} for a TIMESTAMP, but also takes {@code HH:mm:ss[.fraction]} alone. */
    boolean readTimeOfDay(Text text) {
        if (read(text)) {
            return Timestamp.isInRange(seconds());
        }
        cursor.start(text);
        return readTime(2) && skipZone() && cursor.atEnd();
    }

    public int day() {
        return day;
    }

    public long seconds() {
        return (long) day * Timestamp.SECONDS_PER_DAY + secondOfDay;
    }

    public int nanos() {
        return nanos;
    }

    int secondOfDay() {
        return secondOfDay;
    }

    private boolean readTime(int minDigits) {
        int hour = cursor.number(minDigits, 2);
        int minute = cursor.skip(':') ? cursor.number(minDigits, 2) : -1;
        int second = cursor.skip(':') ? cursor.number(minDigits, 2) : -1;
        secondOfDay = hour * 3600 + minute * 60 + second;
        nanos = cursor.skip('.') ? cursor.fraction(1, Integer.MAX_VALUE) : 0;
        return (hour | minute | second | nanos) >= 0 && hour < 24 && minute < 60 && second < 60;
    }

    private boolean skipZone() {
        if (cursor.skip('Z') || !(cursor.skip('+') || cursor.skip('-'))) {
            return true;
        }
        boolean hasHours = cursor.number(2, 2) >= 0;
        return hasHours && (!(cursor.skip(':') || cursor.atDigit()) || cursor.number(2, 2) >= 0);
    }
}
