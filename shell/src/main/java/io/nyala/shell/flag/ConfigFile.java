package io.nyala.shell.flag;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads an impalarc, which has the syntax of Python's configparser, as the flags that it stands for. */
final class ConfigFile {
    private static final String FLAGS = "impala";
    private static final String QUERY_OPTIONS = "impala.query_options";
    private static final Pattern SECTION = Pattern.compile("\\[(.+)].*");
    private static final Pattern ENTRY = Pattern.compile("([^=:]+?)\\s*[=:]\\s*(.*)");
    private static final Pattern ABOUT_SECURITY = Pattern.compile("(?i)ssl|tls|cert|kerberos|ldap|auth|jwt");

    /** The names that flags have inside impala-shell, which its files may use too. */
    private static final Map<String, Flag> INNER_NAMES = Map.of(
            "use_kerberos", Flag.KERBEROS,
            "use_ldap", Flag.LDAP,
            "use_jwt", Flag.JWT,
            "use_oauth", Flag.OAUTH,
            "creds_ok_in_clear", Flag.AUTH_CREDS_OK_IN_CLEAR,
            "write_delimited", Flag.DELIMITED,
            "default_db", Flag.DATABASE,
            "keyval", Flag.VAR,
            "query_options", Flag.QUERY_OPTION);

    private record Entry(String section, String key, String value, int indent) {}

    private final Path file;
    private final Consumer<String> warnings;
    private final List<Given> given = new ArrayList<>();

    private ConfigFile(Path file, Consumer<String> warnings) {
        this.file = file;
        this.warnings = warnings;
    }

    static List<Given> read(Path file, Consumer<String> warnings) {
        ConfigFile reader = new ConfigFile(file, warnings);
        try (InputStream source = new FileInputStream(file.toFile())) {
            String text = new String(source.readAllBytes(), UTF_8).replace("\uFEFF", "");
            reader.entries(text.lines().toList()).forEach(reader::take);
        } catch (IOException e) {
            throw new UsageException("cannot read " + e.getMessage());
        }
        return reader.given;
    }

    private List<Entry> entries(List<String> lines) {
        List<Entry> entries = new ArrayList<>();
        String section = null;
        boolean mayContinue = false;
        for (int i = 0; i < lines.size(); i++) {
            String line = lines.get(i).strip();
            if (line.isEmpty() || line.startsWith("#") || line.startsWith(";")) {
                continue;
            }
            int indent = lines.get(i).indexOf(line);
            Matcher heading = SECTION.matcher(line);
            Matcher entry = ENTRY.matcher(line);
            if (mayContinue && indent > entries.getLast().indent()) {
                Entry begun = entries.removeLast();
                entries.add(new Entry(begun.section(), begun.key(), begun.value() + "\n" + line, begun.indent()));
            } else if (heading.matches()) {
                section = heading.group(1);
                mayContinue = false;
            } else if (section != null && entry.matches()) {
                entries.add(new Entry(section, entry.group(1), entry.group(2), indent));
                mayContinue = true;
            } else {
                throw new UsageException(
                        "line %d of %s is neither a [section] nor a name=value in one".formatted(i + 1, file));
            }
        }
        return entries;
    }

    private void take(Entry entry) {
        String value = entry.value().replace("%%", "%");
        if (entry.section().equals(QUERY_OPTIONS)) {
            add(Flag.QUERY_OPTION, entry.key() + "=" + value);
            return;
        }
        Optional<Flag> flag = entry.section().equals(FLAGS) ? named(entry.key()) : Optional.empty();
        if (flag.isPresent()) {
            take(flag.get(), entry.key(), value);
            return;
        }
        String problem = "%s has the unknown setting %s in [%s]".formatted(file, entry.key(), entry.section());
        // To go on might send in the clear what was meant to be protected.
        if (ABOUT_SECURITY.matcher(entry.key()).find()) {
            throw new UsageException(problem);
        }
        warnings.accept(problem);
    }

    private void take(Flag flag, String key, String value) {
        if (value.contains("\n") && flag != Flag.QUERY && flag != Flag.VAR) {
            throw new UsageException(
                    "in %s the line after %s is indented, which makes it part of that value".formatted(file, key));
        } else if (flag == Flag.CONFIG_FILE) {
            warnings.accept("config_file in " + file + " has no effect: it can be given only on the command line");
        } else if (flag.isSwitch()) {
            boolean isOn = Truth.parse(value)
                    .orElseThrow(() ->
                            new UsageException("%s in %s is true or false, not '%s'".formatted(key, file, value)));
            given.add(Given.ofSwitch(flag, isOn, Optional.of(file)));
        } else if (flag == Flag.VAR || flag == Flag.QUERY_OPTION) {
            for (String one : value.split(Pattern.quote("," + key + "="), -1)) {
                add(flag, one);
            }
        } else {
            given.add(new Given(
                    flag, value.equalsIgnoreCase("none") ? Optional.empty() : Optional.of(value), Optional.of(file)));
        }
    }

    private void add(Flag flag, String value) {
        given.add(new Given(flag, Optional.of(value), Optional.of(file)));
    }

    private static Optional<Flag> named(String key) {
        return Arrays.stream(Flag.values())
                .filter(flag -> flag.longName().equals(key) || flag.letter().equals(key))
                .findFirst()
                .or(() -> Optional.ofNullable(INNER_NAMES.get(key)));
    }
}
