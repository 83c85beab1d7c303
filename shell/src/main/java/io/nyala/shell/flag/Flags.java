package io.nyala.shell.flag;

import static java.util.Objects.requireNonNull;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Function;

/** What the machine's configuration file, the user's and the command line say. The later of two mentions wins. */
public final class Flags {
    private final List<Given> given;
    private final Map<Flag, Given> latest = new EnumMap<>(Flag.class);

    private Flags(List<Given> mentions) {
        given = mentions.stream().map(Given::positive).toList();
        given.forEach(one -> latest.put(one.flag(), one));
        for (Given one : latest.values()) {
            if (!one.flag().isSupported() && one.isOn()) {
                throw one.refusal("this flag of impala-shell is not supported");
            }
        }
    }

    public static Flags read(List<String> arguments, Environment environment, Consumer<String> warnings) {
        List<Given> commandLine = Arguments.parse(arguments);
        refuseContradictions(commandLine);
        Flags alone = new Flags(commandLine);
        if (alone.isOn(Flag.HELP) || alone.isOn(Flag.VERSION)) {
            return alone;
        }
        List<Given> all = new ArrayList<>();
        Optional<Path> global =
                environment.variable("IMPALA_SHELL_GLOBAL_CONFIG_FILE").map(environment::path);
        global.or(() -> environment.machineConfiguration().filter(Files::exists))
                .ifPresent(file -> all.addAll(ConfigFile.read(file, warnings)));
        alone.get(Flag.CONFIG_FILE, environment::path)
                .or(() -> environment.inHome(".impalarc").filter(Files::exists))
                .ifPresent(file -> all.addAll(ConfigFile.read(file, warnings)));
        all.addAll(commandLine);
        return new Flags(all);
    }

    private static void refuseContradictions(List<Given> commandLine) {
        List<Flag> named = commandLine.stream().map(Given::flag).toList();
        for (Flag flag : named) {
            Optional<Flag> opposite = flag.opposite();
            if (opposite.isPresent() && named.contains(opposite.get())) {
                throw new UsageException(flag + " and " + opposite.get() + " exclude each other");
            }
        }
        if (named.contains(Flag.QUERY) && named.contains(Flag.QUERY_FILE)) {
            throw new UsageException("-q and -f exclude each other");
        }
    }

    /** In rising precedence. */
    public List<Given> mentions() {
        return given;
    }

    public boolean isOn(Flag flag) {
        return latest.containsKey(flag) && latest.get(flag).isOn();
    }

    public boolean isOnCommandLine(Flag flag) {
        return latest.containsKey(flag) && latest.get(flag).file().isEmpty();
    }

    public Optional<String> get(Flag flag) {
        return latest.containsKey(flag) ? latest.get(flag).value() : Optional.empty();
    }

    /** The parser refuses a value with an {@link IllegalArgumentException}. */
    public <T> Optional<T> get(Flag flag, Function<String, T> parser) {
        try {
            return get(flag).map(parser);
        } catch (IllegalArgumentException e) {
            throw requireNonNull(latest.get(flag)).refusal(e.getMessage());
        }
    }

    public int number(Flag flag, int least, int otherwise) {
        return get(flag, text -> {
                    if (!text.matches("\\d{1,9}") || Integer.parseInt(text) < least) {
                        throw new IllegalArgumentException(
                                "expected a whole number from " + least + " up, not '" + text + "'");
                    }
                    return Integer.parseInt(text);
                })
                .orElse(otherwise);
    }

    /** Hands over each NAME=VALUE of a flag that may be repeated. */
    public void forEachPair(Flag flag, BiConsumer<String, String> taker) {
        for (Given one : given) {
            if (one.flag() == flag) {
                String pair = one.value().orElse("");
                int equals = pair.indexOf('=');
                if (equals <= 0) {
                    throw one.refusal("expected NAME=VALUE, not '" + pair + "'");
                }
                try {
                    taker.accept(pair.substring(0, equals), pair.substring(equals + 1));
                } catch (IllegalArgumentException e) {
                    throw one.refusal(e.getMessage());
                }
            }
        }
    }
}
