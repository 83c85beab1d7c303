package io.nyala.functions.text;

import io.nyala.functions.call.Arguments;
import io.nyala.functions.call.Nulls;
import io.nyala.functions.call.Text;
import io.nyala.functions.call.TextBuilder;
import io.nyala.metadata.error.ErrorCode;
import io.nyala.metadata.error.NyalaException;
import java.time.LocalDate;

/**
 * Hides a range of a string's characters or of a number's digits, or the fields of a date. The options are a call's
 * arguments from {@code first} on: what stands for capitals, small letters, digits and other characters; for a number's
 * digits; and for the day, month and year. A call may end before any of them, and -1 keeps what is there.
 */
final class Masking {
    private static final int KEEP = -1;
    private static final int[] DEFAULT_CHARACTERS = {'X', 'x', 'n', KEEP};
    private static final int DIGIT_OPTION = 4;
    private static final int DAY_OPTION = 5;
    private static final int MONTH_OPTION = 6;
    private static final int YEAR_OPTION = 7;

    private Masking() {}

    /** The last argument of a string's call is UTF8_MODE. */
    private static boolean isUtf8(Arguments options) {
        return options.integer(options.size() - 1) != 0;
    }

    static int length(Text text, Arguments options) {
        return Substrings.length(text, isUtf8(options));
    }

    /** Hides the characters from {@code from} up to {@code to}. */
    static void text(Text text, long from, long to, Arguments options, int first, TextBuilder result) {
        boolean utf8 = isUtf8(options);
        int upper = character(options, first, 0);
        int lower = character(options, first, 1);
        int digit = character(options, first, 2);
        int other = character(options, first, 3);
        int at = text.start();
        for (int index = 0; at < text.end(); index++) {
            int point = utf8 ? Utf8.decode(text.data(), at, text.end()) : text.data()[at];
            int next = utf8 ? Utf8.next(text.data(), at, text.end()) : at + 1;
            int mask = index < from || index >= to ? KEEP : choose(point, upper, lower, digit, other);
            if (mask == KEEP) {
                result.append(text.data(), at, next - at);
            } else if (utf8) {
                Utf8.append(mask, result);
            } else {
                result.append((char) mask);
            }
            at = next;
        }
    }

    private static int choose(int point, int upper, int lower, int digit, int other) {
        if (point >= '0' && point <= '9') {
            return digit;
        }
        return Character.isUpperCase(point) ? upper : Character.isLowerCase(point) ? lower : other;
    }

    private static int character(Arguments options, int first, int kind) {
        if (first + kind >= options.size() - 1) {
            return DEFAULT_CHARACTERS[kind];
        }
        Text text = options.text(first + kind);
        if (text == null) {
            int code = options.integer(first + kind);
            if (code != KEEP && !Character.isValidCodePoint(code)) {
                throw new NyalaException(ErrorCode.INVALID_VALUE, code + " is neither a character's code nor -1");
            }
            return code;
        }
        if (text.length() == 0) {
            return DEFAULT_CHARACTERS[kind];
        }
        return isUtf8(options) ? Utf8.decode(text.data(), text.start(), text.end()) : Byte.toUnsignedInt(text.at(0));
    }

    static int length(long number) {
        int digits = 1;
        for (long rest = number / 10; rest != 0; rest /= 10) {
            digits++;
        }
        return digits;
    }

    /** Hides the digits from {@code from} up to {@code to}, counted from the left. A result too large wraps. */
    static long number(long number, long from, long to, Arguments options, int first) {
        int mask = digit(options, first + DIGIT_OPTION);
        long result = 0;
        long rest = number;
        long unit = 1;
        for (int index = length(number) - 1; index >= 0; index--) {
            result += unit * (index >= from && index < to ? mask : Math.abs(rest % 10));
            rest /= 10;
            unit *= 10;
        }
        return number < 0 ? -result : result;
    }

    private static int digit(Arguments options, int index) {
        Text text = index < options.size() ? options.text(index) : null;
        if (text == null) {
            int digit = field(options, index, 0, 9, 1);
            return digit == KEEP ? 1 : digit;
        }
        if (text.length() != 1 || text.at(0) < '0' || text.at(0) > '9') {
            throw new NyalaException(
                    ErrorCode.INVALID_VALUE, "a number's mask must be a digit from 0 to 9, not " + text.quoted());
        }
        return text.at(0) - '0';
    }

    /** The month's option starts at 0. A day that the month lacks gives NULL. */
    static long date(int epochDay, Arguments options, int first, Nulls nulls) {
        LocalDate date = LocalDate.ofEpochDay(epochDay);
        int dayMask = field(options, first + DAY_OPTION, 1, 31, 1);
        int monthMask = field(options, first + MONTH_OPTION, 0, 11, 0);
        int yearMask = field(options, first + YEAR_OPTION, 1, 9998, 1);
        int day = dayMask == KEEP ? date.getDayOfMonth() : dayMask;
        int month = monthMask == KEEP ? date.getMonthValue() : monthMask + 1;
        int year = yearMask == KEEP ? date.getYear() : yearMask;
        LocalDate m = LocalDate.of(year, month, 1);
        return day > m.lengthOfMonth() ? nulls.returnNull() : m.toEpochDay() + day - 1;
    }

    private static int field(Arguments options, int index, int min, int max, int otherwise) {
        int value = index < options.size() ? options.integer(index) : otherwise;
        return value == KEEP || (value >= min && value <= max) ? value : otherwise;
    }
}
