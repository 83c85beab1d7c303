package io.nyala.functions.scalar;

import io.nyala.columns.Layout;
import io.nyala.functions.call.Decimal;
import io.nyala.functions.call.Nulls;
import io.nyala.functions.call.Text;
import io.nyala.functions.call.TextBuilder;
import io.nyala.metadata.type.SqlType;
import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.Locale;
import java.util.regex.Pattern;

/** Writes and reads numbers. Short plain ones take paths that allocate nothing. */
public final class NumberText {
    private static final int LONG_DIGITS = Layout.MAX_LONG_DECIMAL_PRECISION;
    private static final long NOT_PLAIN = Long.MIN_VALUE;
    private static final Pattern NUMBER = Pattern.compile("[+-]?(\\d++\\.?\\d*+|\\.\\d++)([eE][+-]?\\d{1,9})?");
    private static final int MAX_DECIMAL_TEXT = 4096;
    /** Anything smaller is written with an exponent. */
    private static final double MIN_PLAIN = 1e-4;

    private static final int FLOAT_DIGITS = 6;
    private static final int DOUBLE_DIGITS = 15;

    private NumberText() {}

    /** Writes an unscaled value with a scale of up to 18. */
    public static void writeScaled(long unscaled, int scale, TextBuilder out) {
        if (unscaled < 0) {
            out.append('-');
        }
        long whole = unscaled / Decimal.powerOfTen(scale);
        int digits = 1;
        for (long rest = whole / 10; rest != 0; rest /= 10) {
            digits++;
        }
        out.appendDigits(whole, digits);
        if (scale > 0) {
            out.append('.');
            out.appendDigits(unscaled, scale);
        }
    }

    /** Writes what C's {@code %g} does, with more digits only if the usual number does not read back the same. */
    public static void writeFloatingPoint(double value, boolean isFloat, TextBuilder out) {
        int digits = isFloat ? FLOAT_DIGITS : DOUBLE_DIGITS;
        write(value, isFloat, digits, 1, digits + 3, out);
    }

    /** As Impala casts: the usual number of digits, or else two more. */
    static void writeAsCast(double value, boolean isFloat, TextBuilder out) {
        int digits = isFloat ? FLOAT_DIGITS : DOUBLE_DIGITS;
        write(value, isFloat, digits, 2, digits + 2, out);
    }

    /** Writes what C's {@code %g} does: six significant digits. */
    public static void writeBriefly(double value, TextBuilder out) {
        writeSignificant(value, FLOAT_DIGITS, out);
    }

    /** Writes what C's {@code %g} does with a precision. */
    public static void writeSignificant(double value, int digits, TextBuilder out) {
        write(value, false, digits, 1, digits, out);
    }

    /** Adds significant digits in steps, until the text reads back the same or has the most. */
    private static void write(double value, boolean isFloat, int fewest, int step, int most, TextBuilder out) {
        if (Double.isNaN(value)) {
            out.append("nan");
            return;
        }
        if (Math.copySign(1, value) < 0) {
            out.append('-');
        }
        double magnitude = Math.abs(value);
        if (Double.isInfinite(magnitude)) {
            out.append("inf");
        } else if (fewest > DOUBLE_DIGITS || !tryWritePlain(magnitude, isFloat, fewest, out)) {
            BigDecimal exact = new BigDecimal(magnitude);
            for (int digits = fewest; ; digits += step) {
                BigDecimal rounded = exact.round(new MathContext(digits, RoundingMode.HALF_EVEN));
                if (digits == most || (isFloat ? rounded.floatValue() : rounded.doubleValue()) == magnitude) {
                    writeGeneral(rounded.stripTrailingZeros(), digits, out);
                    return;
                }
            }
        }
    }

    /** Writes a number that needs no exponent and no more than some digits. */
    private static boolean tryWritePlain(double magnitude, boolean isFloat, int digits, TextBuilder out) {
        for (int scale = 0; scale <= LONG_DIGITS && (magnitude == 0 || magnitude >= MIN_PLAIN); scale++) {
            long unscaled = Math.round(magnitude * (double) Decimal.powerOfTen(scale));
            if (unscaled >= Decimal.powerOfTen(digits)) {
                return false;
            }
            double readBack = NumberCasts.quotient(unscaled, scale);
            if ((isFloat ? (float) readBack : readBack) == magnitude) {
                writeScaled(unscaled, scale, out);
                return true;
            }
        }
        return false;
    }

    private static void writeGeneral(BigDecimal value, int digits, TextBuilder out) {
        int exponent = value.precision() - value.scale() - 1;
        if (exponent >= -4 && exponent < digits) {
            out.append(value.toPlainString());
            return;
        }
        out.append(value.scaleByPowerOfTen(-exponent).toPlainString());
        out.append(exponent < 0 ? "e-" : "e+");
        out.appendDigits(exponent, Math.abs(exponent) < 100 ? 2 : 3);
    }

    static long readInteger(Text text, Nulls nulls) {
        int first = signLength(text);
        if (first == text.length()) {
            return nulls.returnNull();
        }
        // Gathered as a negative number, since those reach one further.
        long value = 0;
        for (int i = first; i < text.length(); i++) {
            int digit = text.at(i) - '0';
            if (digit < 0 || digit > 9 || value < (Long.MIN_VALUE + digit) / 10) {
                return nulls.returnNull();
            }
            value = value * 10 - digit;
        }
        if (text.at(0) == '-') {
            return value;
        }
        return value == Long.MIN_VALUE ? nulls.returnNull() : -value;
    }

    /** A number that is too large is infinite. */
    public static double readDouble(Text text, Nulls nulls) {
        long digits = plainDigits(text);
        if (digits != NOT_PLAIN && NumberCasts.isExactQuotient(digits, places(text))) {
            return sign(text) * NumberCasts.quotient(digits, places(text));
        }
        String number = text.toString();
        return switch (number.substring(signLength(text)).toLowerCase(Locale.ROOT)) {
            case "nan" -> Double.NaN;
            case "inf", "infinity" -> sign(text) * Double.POSITIVE_INFINITY;
            default -> NUMBER.matcher(number).matches() ? Double.parseDouble(number) : nulls.returnNull();
        };
    }

    /** Returns whether the text is a number. */
    static boolean readDecimal(Text text, Decimal result) {
        long digits = plainDigits(text);
        if (digits != NOT_PLAIN) {
            result.set(sign(text) * digits, places(text));
            return true;
        }
        if (text.length() > MAX_DECIMAL_TEXT || !NUMBER.matcher(text.toString()).matches()) {
            return false;
        }
        BigDecimal value = new BigDecimal(text.toString());
        // Rescaling by an exponent in the millions would take minutes.
        int wholeDigits = value.precision() - value.scale();
        if (value.signum() == 0 || wholeDigits < -SqlType.MAX_DECIMAL_PRECISION) {
            result.set(0, 0);
        } else if (wholeDigits > SqlType.MAX_DECIMAL_PRECISION) {
            throw result.overflow();
        } else {
            result.set(value);
        }
        return true;
    }

    /** The digits as one number, if the text has only a sign, up to 18 digits and a point. */
    private static long plainDigits(Text text) {
        long value = 0;
        int digits = 0;
        boolean seenPoint = false;
        for (int i = signLength(text); i < text.length(); i++) {
            byte next = text.at(i);
            if (next >= '0' && next <= '9' && digits < LONG_DIGITS) {
                value = value * 10 + (next - '0');
                digits++;
            } else if (next == '.' && !seenPoint) {
                seenPoint = true;
            } else {
                return NOT_PLAIN;
            }
        }
        return digits == 0 ? NOT_PLAIN : value;
    }

    private static int places(Text text) {
        for (int i = text.length() - 1; i >= 0; i--) {
            if (text.at(i) == '.') {
                return text.length() - 1 - i;
            }
        }
        return 0;
    }

    private static int signLength(Text text) {
        return text.length() > 0 && (text.at(0) == '-' || text.at(0) == '+') ? 1 : 0;
    }

    private static int sign(Text text) {
        return text.at(0) == '-' ? -1 : 1;
    }
}
