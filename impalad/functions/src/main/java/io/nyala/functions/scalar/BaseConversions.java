package io.nyala.functions.scalar;

import io.nyala.functions.call.Nulls;
import io.nyala.functions.call.Scalar;
import io.nyala.functions.call.Text;
import io.nyala.functions.call.TextBuilder;

/** Numbers and bytes in other bases than ten. A negative number counts as its 64 bits, unless the base is negative. */
public final class BaseConversions {
    private static final String DIGITS = "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ";
    private static final long ALL_BITS = -1;

    private BaseConversions() {}

    @Scalar(name = "bin", doc = "The number in base 2.", example = "bin(12) -> 1100")
    public static void bin(long number, TextBuilder result) {
        write(number, 2, result);
    }

    @Scalar(name = "hex", doc = "The number, or each byte of a string, in base 16.", example = "hex(255) -> FF")
    public static void hex(long number, TextBuilder result) {
        write(number, 16, result);
    }

    @Scalar(name = "hex", types = "STRING|BINARY -> STRING")
    public static void hex(Text bytes, TextBuilder result) {
        for (int i = 0; i < bytes.length(); i++) {
            result.append(DIGITS.charAt((bytes.at(i) >> 4) & 15));
            result.append(DIGITS.charAt(bytes.at(i) & 15));
        }
    }

    @Scalar(
            name = "unhex",
            doc = "The bytes that pairs of digits in base 16 stand for; empty if the text is anything else.",
            example = "unhex('4869') -> Hi")
    public static void unhex(Text digits, TextBuilder result) {
        int start = result.length();
        for (int i = 0; i < digits.length(); i += 2) {
            int low = i + 1 < digits.length() ? Character.digit(digits.at(i + 1), 16) : -1;
            int value = (Character.digit(digits.at(i), 16) << 4) | low;
            if (value < 0) {
                result.truncate(start);
                return;
            }
            result.append((char) value);
        }
    }

    @Scalar(
            name = "conv",
            doc = "A number in one base from 2 to 36, in another. It ends at the first digit that its base lacks."
                    + " The result has a sign only if the last base is negative.",
            example = "conv('ff', 16, 8) -> 377")
    public static void conv(Text number, long from, long to, Nulls nulls, TextBuilder result) {
        number.strip();
        boolean negative = number.length() > 0 && number.at(0) == '-';
        if (!isBase(from) || !isBase(to) || (from < 0 && !negative)) {
            nulls.returnNull();
            return;
        }
        int signLength = negative || (number.length() > 0 && number.at(0) == '+') ? 1 : 0;
        long magnitude = read(number.slice(signLength, number.length()), (int) Math.abs(from));
        boolean tooLarge = Long.compareUnsigned(magnitude, Long.MIN_VALUE) > 0;
        long value = !negative ? magnitude : tooLarge ? ALL_BITS : -magnitude;
        if (to < 0 && value < 0) {
            result.append('-');
            value = -value;
        }
        write(value, (int) Math.abs(to), result);
    }

    /** Holds the decimal digits of an integer, which are then read in the first base. */
    public static final class Digits {
        private static final int MAX_LENGTH = 20;

        private final TextBuilder builder = new TextBuilder();
        private final Text text;

        public Digits() {
            builder.extend(MAX_LENGTH);
            text = new Text(builder.data());
        }

        private Text of(long number) {
            builder.clear();
            NumberText.writeScaled(number, 0, builder);
            text.load(0, builder.length());
            return text;
        }
    }

    @Scalar(name = "conv")
    public static void conv(long number, long from, long to, Digits digits, Nulls nulls, TextBuilder result) {
        conv(digits.of(number), from, to, nulls, result);
    }

    private static boolean isBase(long base) {
        return Math.abs(base) >= Character.MIN_RADIX && Math.abs(base) <= Character.MAX_RADIX;
    }

    /** An unsigned number, the largest if it overflows. What is neither digit nor letter makes it 0. */
    private static long read(Text digits, int base) {
        long value = 0;
        for (int i = 0; i < digits.length(); i++) {
            int digit = Character.digit(digits.at(i), Character.MAX_RADIX);
            if (digit < 0 || digit >= base) {
                return digit < 0 ? 0 : value;
            }
            if (Long.compareUnsigned(value, Long.divideUnsigned(ALL_BITS - digit, base)) > 0) {
                return ALL_BITS;
            }
            value = value * base + digit;
        }
        return value;
    }

    private static void write(long unsigned, int base, TextBuilder out) {
        long rest = Long.divideUnsigned(unsigned, base);
        if (rest != 0) {
            write(rest, base, out);
        }
        out.append(DIGITS.charAt((int) (unsigned - rest * base)));
    }
}
