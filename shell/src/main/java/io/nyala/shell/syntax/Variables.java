package io.nyala.shell.syntax;

import java.util.Collections;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Text that stands in for {@code ${var:name}}. Names ignore case. */
public final class Variables {
    private static final Pattern NAME = Pattern.compile("[A-Za-z]\\w*");
    private static final Pattern PREFIXED = Pattern.compile("(?i)(?:hive)?var:(.*)", Pattern.DOTALL);
    private static final Pattern REFERENCE = Pattern.compile("(?<!\\\\)\\$\\{([^}]++)}");

    private final Map<String, String> values = new TreeMap<>();

    /** The name in {@code var:name} or {@code hivevar:name}. */
    public static Optional<String> nameIn(String prefixed) {
        Matcher parts = PREFIXED.matcher(prefixed);
        return parts.matches() ? Optional.of(parts.group(1).toUpperCase(Locale.ROOT)) : Optional.empty();
    }

    public void set(String name, String value) {
        if (!NAME.matcher(name).matches()) {
            throw new IllegalArgumentException(
                    "the name of a variable is a letter and then letters, digits and underscores, not '" + name + "'");
        }
        values.put(name.toUpperCase(Locale.ROOT), value);
    }

    /** Returns whether it was set. */
    public boolean unset(String name) {
        return values.remove(name) != null;
    }

    public Map<String, String> all() {
        return Collections.unmodifiableMap(values);
    }

    /** Replaces the references, also inside quotes, but not after a backslash nor in what replaces them. */
    public String expand(String text) {
        return !text.contains("${")
                ? text
                : REFERENCE.matcher(text).replaceAll(found -> Matcher.quoteReplacement(valueOf(found.group(1))));
    }

    private String valueOf(String reference) {
        String name = nameIn(reference)
                .orElseThrow(() -> new IllegalArgumentException(
                        "Unknown substitution syntax (" + reference + "). Use ${VAR:var_name}."));
        String value = values.get(name);
        if (value == null) {
            throw new IllegalArgumentException("Unknown variable " + name);
        }
        return value;
    }
}
