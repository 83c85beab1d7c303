package io.nyala.daemon.web.view;

import java.math.BigDecimal;
import java.math.MathContext;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.Locale;

/** Writes quantities to be taken in at a glance. */
public final class Quantities {
    private static final DateTimeFormatter TIME =
            DateTimeFormatter.ofPattern("yyyy-MM-dd HH:mm:ss.SSS", Locale.ROOT).withZone(ZoneOffset.UTC);

    private Quantities() {}

    /** As in {@code 1,234,567}. */
    public static String exact(long number) {
        return String.format(Locale.ROOT, "%,d", number);
    }

    /** As in {@code 1.23 M}. */
    public static String rough(long number) {
        return number < 10_000 ? exact(number) : scaled(number, 1000, "", " K", " M", " B", " T");
    }

    /** As in {@code 1 row} and {@code 1,200 rows}. */
    public static String counted(long number, String noun) {
        return exact(number) + " " + noun + (number == 1 ? "" : "s");
    }

    public static String bytes(long bytes) {
        return bytes < 1024 ? bytes + " B" : scaled(bytes, 1024, " B", " KB", " MB", " GB", " TB", " PB");
    }

    public static String duration(Duration time) {
        if (time.toDays() > 0) {
            return time.toDays() + " d " + time.toHoursPart() + " h";
        } else if (time.toHours() > 0) {
            return time.toHours() + " h " + time.toMinutesPart() + " min";
        } else if (time.toMinutes() > 0) {
            return time.toMinutes() + " min " + time.toSecondsPart() + " s";
        }
        return time.isPositive() ? scaled(time.toNanos(), 1000, " ns", " µs", " ms", " s") : "0 s";
    }

    public static String percent(double share) {
        return Math.round(100 * share) + "%";
    }

    /** In UTC. */
    public static String time(Instant time) {
        return TIME.format(time);
    }

    private static String scaled(long number, int step, String... units) {
        double value = (double) number;
        int unit = 0;
        while (value >= step - 0.5 && unit < units.length - 1) {
            value /= step;
            unit++;
        }
        return new BigDecimal(value)
                        .round(new MathContext(3))
                        .stripTrailingZeros()
                        .toPlainString()
                + units[unit];
    }
}
