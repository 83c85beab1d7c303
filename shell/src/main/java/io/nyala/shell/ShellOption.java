package io.nyala.shell;

import io.nyala.shell.flag.Flag;
import io.nyala.shell.flag.Truth;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** What SET changes in the shell itself. Each starts out as its flag says. */
enum ShellOption {
    LIVE_PROGRESS(Flag.LIVE_PROGRESS, "false"),
    LIVE_SUMMARY(Flag.LIVE_SUMMARY, "false"),
    WRITE_DELIMITED(Flag.DELIMITED, "false"),
    VERBOSE(Flag.VERBOSE, "true"),
    DELIMITER(Flag.OUTPUT_DELIMITER, "\t"),
    OUTPUT_FILE(Flag.OUTPUT_FILE, ""),
    VERTICAL(Flag.VERTICAL, "false"),
    PRINT_HEADER(Flag.PRINT_HEADER, "false"),
    OUTPUT_FORMAT(Flag.OUTPUT_FORMAT, "table");

    private static final List<String> FORMATS = List.of("table", "vertical", "delimited", "json", "jsonl");

    private final Flag flag;
    private final String defaultValue;

    ShellOption(Flag flag, String defaultValue) {
        this.flag = flag;
        this.defaultValue = defaultValue;
    }

    static Optional<ShellOption> named(String name) {
        return Arrays.stream(values())
                .filter(option -> option.name().equalsIgnoreCase(name))
                .findFirst();
    }

    Flag flag() {
        return flag;
    }

    String defaultValue() {
        return defaultValue;
    }

    /** The one spelling of a value, or an {@link IllegalArgumentException}. */
    String parse(String text) {
        return switch (this) {
            case OUTPUT_FILE -> text;
            case DELIMITER -> delimiter(text);
            case OUTPUT_FORMAT ->
                FORMATS.stream()
                        .filter(text::equalsIgnoreCase)
                        .findFirst()
                        .orElseThrow(() ->
                                new IllegalArgumentException("expected one of " + FORMATS + ", not '" + text + "'"));
            default ->
                Truth.parse(text)
                        .orElseThrow(() -> new IllegalArgumentException("expected true or false, not '" + text + "'"))
                        .toString();
        };
    }

    /** With Python's escapes, and {@code \s} for a space. */
    private static String delimiter(String text) {
        String delimiter = Pattern.compile("\\\\(?:x(\\p{XDigit}{2})|u(\\p{XDigit}{4})|([0-7]{1,3}|[tsbfnr\\\\]))")
                .matcher(text)
                .replaceAll(escape -> Matcher.quoteReplacement(
                        escape.group(3) != null
                                ? escape.group().translateEscapes()
                                : Character.toString(
                                        Integer.parseInt(escape.group().substring(2), 16))));
        if (delimiter.isEmpty() || delimiter.contains("\"")) {
            throw new IllegalArgumentException("a delimiter can neither be empty nor have a double quote");
        }
        return delimiter;
    }
}
