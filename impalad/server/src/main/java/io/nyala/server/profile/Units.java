package io.nyala.server.profile;

import io.nyala.columns.memory.MemoryTracker;
import java.time.Duration;
import java.util.Locale;

/** Writes quantities as people read them. */
public final class Units {
    private Units() {}

    public static String time(long nanos) {
        if (nanos < 1_000_000) {
            return scaled(nanos / 1e3, "us");
        }
        return nanos < 1_000_000_000 ? scaled(nanos / 1e6, "ms") : scaled(nanos / 1e9, "s");
    }

    public static String time(Duration time) {
        return time(time.toNanos());
    }

    public static String bytes(long bytes) {
        return MemoryTracker.format(bytes);
    }

    public static String count(long count) {
        if (count < 1_000) {
            return Long.toString(count);
        }
        if (count < 1_000_000) {
            return scaled(count / 1e3, "K");
        }
        return count < 1_000_000_000 ? scaled(count / 1e6, "M") : scaled(count / 1e9, "B");
    }

    public static String percent(long part, long whole) {
        return scaled(100.0 * part / whole, "%");
    }

    /** A counter in the unit that ends its name, followed by its exact value where that is rounded. */
    public static String counter(String name, long value) {
        String rounded = name.endsWith("Bytes")
                ? MemoryTracker.format(value)
                : name.endsWith("Nanos") ? time(value) : count(value);
        return name + ": " + (rounded.equals(Long.toString(value)) ? rounded : rounded + " (" + value + ")");
    }

    private static String scaled(double value, String unit) {
        return String.format(Locale.ROOT, "%.2f%s", value, unit);
    }
}
