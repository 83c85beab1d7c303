package io.nyala.shell.output;

import io.nyala.shell.client.Notation;
import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Floating-point values by a format specification of Python's, as in {@code 16G} or {@code ,.2f}. */
public record FloatFormat(boolean showsPlus, int width, boolean isGrouped, int precision, char type)
        implements Notation {
    private static final Pattern SYNTAX = Pattern.compile("(\\+?)([1-9]\\d?)?(,?)(?:\\.(\\d\\d?))?([eEfFgG%])");
    private static final int DEFAULT_PRECISION = 6;
    private static final int SMALLEST_PLAIN_EXPONENT = -4;
    private static final int PERCENT = 100;

    public static FloatFormat parse(String text) {
        Matcher parts = SYNTAX.matcher(text);
        if (!parts.matches()) {
            throw new IllegalArgumentException(
                    "expected [+][WIDTH][,][.PRECISION] and one of e, E, f, F, g, G and %, not '" + text + "'");
        }
        return new FloatFormat(
                !parts.group(1).isEmpty(),
                parts.group(2) == null ? 0 : Integer.parseInt(parts.group(2)),
                !parts.group(3).isEmpty(),
                parts.group(4) == null ? DEFAULT_PRECISION : Integer.parseInt(parts.group(4)),
                parts.group(5).charAt(0));
    }

    @Override
    public String ofFloating(double value, String shortest) {
        double size = Math.abs(type == '%' ? value * PERCENT : value);
        String digits = Double.isNaN(size) ? "nan" : Double.isInfinite(size) ? "inf" : digits(new BigDecimal(size));
        String sign = Double.compare(value, 0) < 0 ? "-" : showsPlus ? "+" : "";
        String text = sign
                + (Character.isUpperCase(type) ? digits.toUpperCase(Locale.ROOT) : digits)
                + (type == '%' ? "%" : "");
        return " ".repeat(Math.max(0, width - text.length())) + text;
    }

    private String digits(BigDecimal exact) {
        return switch (type) {
            case 'e', 'E' -> scientific(rounded(exact, precision + 1), precision);
            case 'g', 'G' -> {
                int significant = Math.max(1, precision);
                BigDecimal brief = rounded(exact, significant).stripTrailingZeros();
                yield exponent(brief) < SMALLEST_PLAIN_EXPONENT || exponent(brief) >= significant
                        ? scientific(brief, brief.precision() - 1)
                        : plain(brief, Math.max(0, brief.scale()));
            }
            default -> plain(exact, precision);
        };
    }

    private String plain(BigDecimal value, int decimals) {
        return String.format(
                Locale.ROOT,
                (isGrouped ? "%,." : "%.") + decimals + "f",
                value.setScale(decimals, RoundingMode.HALF_EVEN));
    }

    private String scientific(BigDecimal value, int decimals) {
        int exponent = exponent(value);
        return String.format(Locale.ROOT, "%se%+03d", plain(value.scaleByPowerOfTen(-exponent), decimals), exponent);
    }

    private static BigDecimal rounded(BigDecimal value, int digits) {
        return value.round(new MathContext(digits, RoundingMode.HALF_EVEN));
    }

    private static int exponent(BigDecimal value) {
        return value.precision() - value.scale() - 1;
    }
}
