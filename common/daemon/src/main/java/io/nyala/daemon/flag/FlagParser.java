package io.nyala.daemon.flag;

import io.nyala.daemon.StartupException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Reads one command line, and the flag files that it names. */
final class FlagParser {
    private static final String FLAGFILE = "flagfile";
    private static final Pattern SETTING = Pattern.compile("--?([^=]+)(?:=(.*))?", Pattern.DOTALL);

    private final SortedMap<String, Flag<?>> declared = new TreeMap<>();
    private final Map<String, String> given = new HashMap<>();
    private final Set<Path> openFiles = new HashSet<>();
    private boolean helpWanted;

    FlagParser(List<Flag<?>> flags) {
        for (Flag<?> flag : flags) {
            Flag<?> namesake = declared.put(flag.name(), flag);
            if (namesake != null && !namesake.equals(flag)) {
                throw new IllegalArgumentException("--" + flag.name() + " is declared twice");
            }
        }
    }

    Flags parse(List<String> arguments) {
        Deque<String> rest = new ArrayDeque<>(arguments);
        while (!rest.isEmpty()) {
            String argument = rest.remove();
            boolean valueFollows =
                    lacksValue(argument) && !rest.isEmpty() && !rest.element().startsWith("--");
            apply(valueFollows ? argument + "=" + rest.remove() : argument, "");
        }
        return new Flags(declared, given, helpWanted);
    }

    private boolean lacksValue(String argument) {
        Matcher setting = SETTING.matcher(argument);
        if (!setting.matches() || setting.group(2) != null) {
            return false;
        }
        String name = setting.group(1);
        return name.equals(FLAGFILE) || (declared.containsKey(name) && !isBoolean(name));
    }

    /** {@code place} starts every error: empty, or the file and line of the argument. */
    private void apply(String argument, String place) {
        Matcher setting = SETTING.matcher(argument);
        if (!setting.matches()) {
            throw new StartupException(place + "'" + argument + "' is not a flag: write --name=value");
        }
        String name = setting.group(1);
        String value = setting.group(2);
        if (lacksValue(argument)) {
            throw new StartupException(place + "--" + name + " needs a value");
        } else if (name.equals("help") || name.equals("h")) {
            helpWanted = true;
        } else if (name.equals(FLAGFILE)) {
            readFile(value, place);
        } else if (value == null && name.startsWith("no") && isBoolean(name.substring(2))) {
            set(name.substring(2), "false", place);
        } else {
            set(name, value == null ? "true" : value, place);
        }
    }

    private boolean isBoolean(String name) {
        Flag<?> flag = declared.get(name);
        return flag != null && flag.isBoolean();
    }

    private void set(String name, String value, String place) {
        Flag<?> flag = declared.get(name);
        if (flag == null) {
            throw new StartupException(place + "unknown flag --" + name + ". " + advice(name));
        }
        try {
            var _ = flag.parser().apply(value);
        } catch (IllegalArgumentException e) {
            throw new StartupException(place + "bad value '" + value + "' for --" + name + ": " + e.getMessage(), e);
        }
        given.put(name, value);
    }

    private void readFile(String name, String place) {
        try {
            Path file = Path.of(name).toRealPath();
            if (!openFiles.add(file)) {
                throw new StartupException(place + "the flag file " + name + " includes itself");
            }
            List<String> lines = Files.readAllLines(file);
            for (int i = 0; i < lines.size(); i++) {
                String line = lines.get(i).strip();
                if (!line.isEmpty() && !line.startsWith("#")) {
                    apply(line, name + ", line " + (i + 1) + ": ");
                }
            }
            openFiles.remove(file);
        } catch (NoSuchFileException e) {
            throw new StartupException(place + "the flag file " + name + " does not exist", e);
        } catch (IOException | InvalidPathException e) {
            throw new StartupException(place + "cannot read the flag file " + name + ": " + e, e);
        }
    }

    private String advice(String unknown) {
        return Stream.concat(declared.keySet().stream(), Stream.of(FLAGFILE, "help"))
                .min(Comparator.comparingInt(name -> editDistance(unknown, name)))
                .filter(name -> editDistance(unknown, name) <= Math.max(1, unknown.length() / 3))
                .map(name -> "Did you mean --" + name + "?")
                .orElse("--help lists the flags.");
    }

    private static int editDistance(String from, String to) {
        int[] previous = IntStream.rangeClosed(0, to.length()).toArray();
        for (int i = 0; i < from.length(); i++) {
            int[] current = new int[previous.length];
            current[0] = i + 1;
            for (int j = 0; j < to.length(); j++) {
                int replace = previous[j] + (from.charAt(i) == to.charAt(j) ? 0 : 1);
                current[j + 1] = Math.min(replace, 1 + Math.min(current[j], previous[j + 1]));
            }
            previous = current;
        }
        return previous[to.length()];
    }
}
