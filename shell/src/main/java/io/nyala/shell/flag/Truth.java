package io.nyala.shell.flag;

import java.util.Locale;
import java.util.Optional;

/** How the value of a switch is written. */
public final class Truth {
    private Truth() {}

    public static Optional<Boolean> parse(String text) {
        return switch (text.toLowerCase(Locale.ROOT)) {
            case "true", "1" -> Optional.of(true);
            case "false", "0" -> Optional.of(false);
            default -> Optional.empty();
        };
    }
}
