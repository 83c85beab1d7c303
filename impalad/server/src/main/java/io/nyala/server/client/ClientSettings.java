package io.nyala.server.client;

import io.nyala.server.session.QueryOptions;
import io.nyala.server.session.Session;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;

/** The settings that clients send with a new session or statement. */
final class ClientSettings {
    private static final String DATABASE_KEY = "use:database";
    private static final String OPTION_PREFIX = "set:hiveconf:";

    private ClientSettings() {}

    /** Applies the query options among them. Drivers add Hive's own, whose names have dots or colons. */
    static QueryOptions apply(Map<String, String> settings, QueryOptions base) {
        QueryOptions options = base;
        for (Map.Entry<String, String> setting : settings.entrySet()) {
            String key = setting.getKey();
            String name = key.startsWith(OPTION_PREFIX) ? key.substring(OPTION_PREFIX.length()) : key;
            String value = unquoted(setting.getValue());
            // As with SET, an empty value is none.
            if (!name.contains(".") && !name.contains(":") && !value.isEmpty()) {
                options = options.with(name, value);
            }
        }
        return options;
    }

    /** impala-shell keeps SET to itself, and sends the value with each statement as it was typed. */
    private static String unquoted(String value) {
        boolean isQuoted = value.length() >= 2
                && (value.startsWith("'") || value.startsWith("\""))
                && value.charAt(0) == value.charAt(value.length() - 1);
        return isQuoted ? value.substring(1, value.length() - 1) : value;
    }

    /** Drivers name the default database unasked, and must be able to connect while the metastore is away. */
    static Optional<String> otherDatabase(Map<String, String> settings) {
        return Optional.of(settings.getOrDefault(DATABASE_KEY, "").toLowerCase(Locale.ROOT))
                .filter(name -> !name.isEmpty() && !name.equals(Session.DEFAULT_DATABASE));
    }
}
