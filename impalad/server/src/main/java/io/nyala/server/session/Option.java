package io.nyala.server.session;

import io.nyala.daemon.flag.ByteSize;
import java.time.DateTimeException;
import java.time.ZoneId;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;

/**
 * The declaration of a query option.
 *
 * @param parser throws an {@link IllegalArgumentException} whose message says what it expected
 */
public record Option<T>(String name, T defaultValue, Function<String, T> parser, String description) {
    /** Sessions and the log of queries keep their options. */
    private static final int MAX_TEXT_LENGTH = 1024;

    static Option<Boolean> bool(String name, boolean defaultValue, String description) {
        return new Option<>(name, defaultValue, Option::parseBoolean, description);
    }

    /** An option of Impala's that scripts set, and that has no other value here. */
    static Option<Boolean> alwaysOn(String name, String description) {
        return new Option<>(name, true, Option::parseTrue, description);
    }

    static Option<Integer> integer(String name, int defaultValue, int max, String description) {
        return new Option<>(name, defaultValue, text -> parseInteger(text, max), description);
    }

    /** A number for which -1, its default, means "not set". */
    static Option<Integer> optionalInteger(String name, int max, String description) {
        return new Option<>(name, -1, text -> text.equals("-1") ? -1 : parseInteger(text, max), description);
    }

    /** A number of bytes, for which 0 and -1 both mean "not set". */
    static Option<Long> size(String name, String description) {
        return size(name, 0, description);
    }

    static Option<Long> size(String name, long defaultValue, String description) {
        return new Option<>(name, defaultValue, Option::parseSize, description);
    }

    /** A number of bytes, for which -1, its default, means "no limit". */
    static Option<Long> optionalSize(String name, String description) {
        return new Option<>(name, -1L, text -> text.equals("-1") ? -1 : parseSize(text), description);
    }

    static Option<String> text(String name, String description) {
        return new Option<>(name, "", Option::parseText, description);
    }

    static Option<Long> count(String name, String description) {
        return new Option<>(name, 0L, Option::parseCount, description);
    }

    /** A choice that can also be given by its place in the list, as in Impala. */
    static <E extends Enum<E>> Option<E> choice(String name, E defaultValue, List<E> choices, String description) {
        return new Option<>(name, defaultValue, text -> parseChoice(text, choices), description);
    }

    static Option<ZoneId> timeZone(String name, String description) {
        return new Option<>(name, ZoneId.systemDefault(), Option::parseZone, description);
    }

    private static String parseText(String text) {
        if (text.length() > MAX_TEXT_LENGTH) {
            throw new IllegalArgumentException("expected " + MAX_TEXT_LENGTH + " characters at most");
        }
        return text;
    }

    private static boolean parseBoolean(String text) {
        return switch (text.toLowerCase(Locale.ROOT)) {
            case "true", "1" -> true;
            case "false", "0", "off" -> false;
            default -> throw new IllegalArgumentException("expected true or false");
        };
    }

    private static boolean parseTrue(String text) {
        if (!parseBoolean(text)) {
            throw new IllegalArgumentException("only true is supported");
        }
        return true;
    }

    private static int parseInteger(String text, int max) {
        if (text.matches("\\d{1,10}") && Long.parseLong(text) <= max) {
            return Integer.parseInt(text);
        }
        throw new IllegalArgumentException("expected a whole number from 0 to " + max);
    }

    private static long parseCount(String text) {
        if (!text.matches("\\d{1,18}")) {
            throw new IllegalArgumentException("expected a whole number from 0 up");
        }
        return Long.parseLong(text);
    }

    private static long parseSize(String text) {
        String expectation = "expected a size such as 512m or 2g";
        if (text.endsWith("%")) {
            throw new IllegalArgumentException(expectation);
        }
        try {
            return text.equals("-1") ? 0 : ByteSize.parse(text).resolve(0);
        } catch (IllegalArgumentException e) {
            throw new IllegalArgumentException(expectation, e);
        }
    }

    private static <E extends Enum<E>> E parseChoice(String text, List<E> choices) {
        for (int i = 0; i < choices.size(); i++) {
            if (text.equalsIgnoreCase(choices.get(i).name()) || text.equals(Integer.toString(i))) {
                return choices.get(i);
            }
        }
        throw new IllegalArgumentException("expected one of " + choices);
    }

    private static ZoneId parseZone(String text) {
        try {
            return ZoneId.of(text, ZoneId.SHORT_IDS);
        } catch (DateTimeException e) {
            throw new IllegalArgumentException("expected a time zone such as UTC or Europe/Paris", e);
        }
    }
}
