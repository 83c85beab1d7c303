package io.nyala.shell.flag;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Optional;

/** Reads a command line as optparse does: letters may be joined, and a long name may be cut short. */
final class Arguments {
    private final Deque<String> rest;
    private final List<Given> given = new ArrayList<>();

    private Arguments(List<String> arguments) {
        rest = new ArrayDeque<>(arguments);
    }

    static List<Given> parse(List<String> arguments) {
        Arguments parser = new Arguments(arguments);
        while (!parser.rest.isEmpty()) {
            String argument = parser.rest.removeFirst();
            if (argument.startsWith("--") && argument.length() > 2) {
                parser.longFlag(argument.substring(2));
            } else if (argument.startsWith("-") && argument.length() > 1 && !argument.equals("--")) {
                parser.letters(argument.substring(1));
            } else if (!argument.equals("--") || !parser.rest.isEmpty()) {
                throw new UsageException("unexpected argument '" + argument + "'");
            }
        }
        return parser.given;
    }

    private void longFlag(String text) {
        int equals = text.indexOf('=');
        Flag flag = named(equals < 0 ? text : text.substring(0, equals));
        if (equals >= 0 && flag.isSwitch()) {
            throw new UsageException(flag + " takes no value");
        }
        add(flag, equals < 0 ? Optional.empty() : Optional.of(text.substring(equals + 1)));
    }

    private static Flag named(String start) {
        List<Flag> fitting = new ArrayList<>();
        for (Flag flag : Flag.values()) {
            if (flag.longName().equals(start)) {
                return flag;
            } else if (flag.longName().startsWith(start)) {
                fitting.add(flag);
            }
        }
        if (fitting.size() != 1) {
            throw new UsageException(
                    fitting.isEmpty() ? "there is no flag --" + start : "--" + start + " may be any of " + fitting);
        }
        return fitting.getFirst();
    }

    private void letters(String text) {
        for (int at = 0; at < text.length(); at++) {
            Flag flag = lettered(text.substring(at, at + 1));
            if (!flag.isSwitch() && at + 1 < text.length()) {
                add(flag, Optional.of(text.substring(text.charAt(at + 1) == '=' ? at + 2 : at + 1)));
                return;
            }
            add(flag, Optional.empty());
        }
    }

    private static Flag lettered(String letter) {
        for (Flag flag : Flag.values()) {
            if (flag.letter().equals(letter)) {
                return flag;
            }
        }
        throw new UsageException("there is no flag -" + letter);
    }

    private void add(Flag flag, Optional<String> attached) {
        if (flag.isSwitch()) {
            given.add(Given.ofSwitch(flag, true, Optional.empty()));
        } else if (attached.isEmpty() && rest.isEmpty()) {
            throw new UsageException(flag + " needs a value");
        } else {
            given.add(new Given(
                    flag, attached.isPresent() ? attached : Optional.of(rest.removeFirst()), Optional.empty()));
        }
    }
}
