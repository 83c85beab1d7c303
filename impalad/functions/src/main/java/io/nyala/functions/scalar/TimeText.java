package io.nyala.functions.scalar;

import io.nyala.functions.call.CallSite;
import io.nyala.functions.call.Decimal;
import io.nyala.functions.call.Text;
import io.nyala.functions.call.TextBuilder;
import io.nyala.functions.call.Timestamp;

/**
 * Writes and reads dates and times. The form that is read is {@code yyyy-M-d}, then perhaps blanks or {@code T} and
 * {@code H:m[:s[.fraction]]}, then perhaps a zone offset, which Impala ignores.
 */
public final class TimeText {
    private static final int NANO_DIGITS = 9;

    private int position;
    private int day;
    private int secondOfDay;
    private int nanos;

    public TimeText(CallSite unused) {}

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

    /** Returns whether the text is valid, and then keeps its value. */
    boolean read(Text text) {
        position = 0;
        secondOfDay = 0;
        nanos = 0;
        if (!readDate(text)) {
            return false;
        }
        if (position == text.length()) {
            return true;
        }
        int dateEnd = position;
        if (!skip(text, 'T')) {
            while (position < text.length() && text.at(position) == ' ') {
                position++;
            }
        }
        return position > dateEnd && readTime(text) && skipZone(text) && position == text.length();
    }

    int day() {
        return day;
    }

    long seconds() {
        return (long) day * Timestamp.SECONDS_PER_DAY + secondOfDay;
    }

    int nanos() {
        return nanos;
    }

    private boolean readDate(Text text) {
        int year = number(text, 4, 4);
        int month = skip(text, '-') ? number(text, 1, 2) : -1;
        int dayOfMonth = skip(text, '-') ? number(text, 1, 2) : -1;
        if (year < 1 || month < 1 || month > 12 || dayOfMonth < 1 || dayOfMonth > Calendar.monthLength(year, month)) {
            return false;
        }
        day = Calendar.dayOf(year, month, dayOfMonth);
        return true;
    }

    private boolean readTime(Text text) {
        int hour = number(text, 1, 2);
        int minute = skip(text, ':') ? number(text, 1, 2) : -1;
        boolean hasSecond = skip(text, ':');
        int second = hasSecond ? number(text, 1, 2) : 0;
        secondOfDay = hour * 3600 + minute * 60 + second;
        boolean valid = (hour | minute | second) >= 0 && hour < 24 && minute < 60 && second < 60;
        return valid && (!hasSecond || !skip(text, '.') || readFraction(text));
    }

    private boolean readFraction(Text text) {
        int start = position;
        int fraction = number(text, 1, NANO_DIGITS);
        nanos = (int) (fraction * Decimal.powerOfTen(NANO_DIGITS - (position - start)));
        while (isDigit(text)) {
            position++;
        }
        return fraction >= 0;
    }

    private boolean skipZone(Text text) {
        if (skip(text, 'Z') || !(skip(text, '+') || skip(text, '-'))) {
            return true;
        }
        boolean hasHours = number(text, 2, 2) >= 0;
        return hasHours && (!(skip(text, ':') || isDigit(text)) || number(text, 2, 2) >= 0);
    }

    /** Reads some digits, or gives -1 if there are too few. */
    private int number(Text text, int minDigits, int maxDigits) {
        int start = position;
        int value = 0;
        while (position - start < maxDigits && isDigit(text)) {
            value = value * 10 + text.at(position++) - '0';
        }
        return position - start < minDigits ? -1 : value;
    }

    private boolean isDigit(Text text) {
        return position < text.length() && text.at(position) >= '0' && text.at(position) <= '9';
    }

    private boolean skip(Text text, char expected) {
        boolean found = position < text.length() && text.at(position) == expected;
        position += found ? 1 : 0;
        return found;
    }
}
