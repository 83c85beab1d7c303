package io.nyala.shell;

import static java.util.Objects.requireNonNull;

import io.nyala.shell.client.Notation;
import io.nyala.shell.client.Operation;
import io.nyala.shell.flag.Flag;
import io.nyala.shell.flag.Flags;
import io.nyala.shell.flag.Given;
import io.nyala.shell.output.DelimitedPrinter;
import io.nyala.shell.output.Destination;
import io.nyala.shell.output.FloatFormat;
import io.nyala.shell.output.JsonPrinter;
import io.nyala.shell.output.ResultPrinter;
import io.nyala.shell.output.TablePrinter;
import io.nyala.shell.output.VerticalPrinter;
import java.io.IOException;
import java.io.Writer;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;

/** How results and messages are printed, by the flags and by SET since. */
final class Settings {
    private final Map<ShellOption, String> values = new EnumMap<>(ShellOption.class);
    private final Map<ShellOption, String> initial;
    private final Notation textNotation;
    private final int fetchSize;
    private final boolean profilesAsJson;

    Settings(Flags flags, boolean isAtPrompt) {
        for (ShellOption option : ShellOption.values()) {
            values.put(option, option.defaultValue());
        }
        values.put(ShellOption.LIVE_PROGRESS, Boolean.toString(isAtPrompt));
        for (Given given : flags.mentions()) {
            for (ShellOption option : ShellOption.values()) {
                if (option.flag() == given.flag()) {
                    try {
                        set(option, given.value().orElse(option.defaultValue()));
                    } catch (IllegalArgumentException e) {
                        throw given.refusal(e.getMessage());
                    }
                }
            }
        }
        initial = new EnumMap<>(values);
        textNotation =
                flags.<Notation>get(Flag.HS2_FP_FORMAT, FloatFormat::parse).orElse(Notation.PLAIN);
        fetchSize = flags.number(Flag.FETCH_SIZE, 1, Operation.ROWS_PER_FETCH);
        profilesAsJson = flags.get(Flag.PROFILE_FORMAT, Settings::isJsonProfile).orElse(false);
    }

    private static boolean isJsonProfile(String format) {
        if (!format.equalsIgnoreCase("string") && !format.equalsIgnoreCase("json")) {
            throw new IllegalArgumentException(format + " is not supported; use string or json");
        }
        return format.equalsIgnoreCase("json");
    }

    void set(ShellOption option, String text) {
        String value = option.parse(text);
        values.put(option, value);
        if (option == ShellOption.OUTPUT_FORMAT) {
            values.put(ShellOption.WRITE_DELIMITED, Boolean.toString(value.equals("delimited")));
            values.put(ShellOption.VERTICAL, Boolean.toString(value.equals("vertical")));
        }
    }

    /** Goes back to what the flags said. */
    void unset(ShellOption option) {
        values.put(option, requireNonNull(initial.get(option)));
        if (option == ShellOption.OUTPUT_FORMAT) {
            unset(ShellOption.WRITE_DELIMITED);
            unset(ShellOption.VERTICAL);
        }
    }

    String get(ShellOption option) {
        return option == ShellOption.OUTPUT_FORMAT ? format() : requireNonNull(values.get(option));
    }

    boolean isOn(ShellOption option) {
        return get(option).equals("true");
    }

    /** impala-shell's two switches come first, in its order. */
    private String format() {
        if (isOn(ShellOption.WRITE_DELIMITED)) {
            return "delimited";
        } else if (isOn(ShellOption.VERTICAL)) {
            return "vertical";
        }
        String chosen = requireNonNull(values.get(ShellOption.OUTPUT_FORMAT));
        return chosen.startsWith("json") ? chosen : "table";
    }

    private boolean isJson() {
        return format().startsWith("json");
    }

    /** Whether a program reads the results, so that nothing else belongs among them. */
    boolean isForPrograms() {
        return isJson() || isOn(ShellOption.WRITE_DELIMITED);
    }

    Notation notation() {
        return isJson() ? JsonPrinter.NOTATION : textNotation;
    }

    int fetchSize() {
        return fetchSize;
    }

    boolean profilesAsJson() {
        return profilesAsJson;
    }

    ResultPrinter printer(Destination destination, List<String> header) throws IOException {
        Writer out = destination.writer();
        return switch (format()) {
            case "vertical" -> new VerticalPrinter(out, header);
            case "json" -> new JsonPrinter(out, header, /* isArray= */ true);
            case "jsonl" -> new JsonPrinter(out, header, /* isArray= */ false);
            case "delimited" -> {
                ResultPrinter printer = new DelimitedPrinter(out, get(ShellOption.DELIMITER), destination.isTerminal());
                printer.add(isOn(ShellOption.PRINT_HEADER) ? List.of(header) : List.of());
                yield printer;
            }
            default -> new TablePrinter(out, header);
        };
    }
}
