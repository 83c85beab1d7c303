package io.nyala.daemon.security;

import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Pattern;

/** Keeps passwords and keys out of pages, logs and profiles. Every method takes time in proportion to its input. */
public final class Secrets {
    public static final String HIDDEN = "***";

    private static final int MAX_NAME_LENGTH = 512;
    private static final Pattern NAME =
            Pattern.compile("password|passwd|passphrase|secret|credentials?$|token$|fixed.token"
                    + "|(access|account|api|private|encryption|shared|signing).?key"
                    + "|\\.sas\\.|[._]pwd$|^pwd$");

    private static final Pattern HARMLESS_FLAG =
            Pattern.compile("\\w*passwords_in_clear_ok|(ssl|internal|webserver)_private_key(_file)?");

    /** The password of a URI, and the parameters of a URI or a JDBC URL that are as good as one. */
    private static final Pattern IN_URI = Pattern.compile("(://[^/@:\\s]{0,256}+:)(?!\\d{1,5}+/)[^@\\s]{1,256}+(?=@)");

    private static final Pattern IN_PARAMETER = Pattern.compile(
            "(?i)((?:\\bsig|signature|token|password|\\bpwd|secret|accountkey)=)(?![?'\"])[^&;\\s'\"]++");

    /** A shorter value is no key, and hiding it would garble messages. */
    private static final int MIN_KNOWN_LENGTH = 8;

    private static final Set<String> KNOWN = ConcurrentHashMap.newKeySet();

    private Secrets() {}

    /** Whether a flag, a Hadoop setting or a table's property of this name holds a secret. */
    public static boolean isSecret(String name) {
        return name.length() <= MAX_NAME_LENGTH
                && !HARMLESS_FLAG.matcher(name).matches()
                && NAME.matcher(name.toLowerCase(Locale.ROOT)).find();
    }

    /** Learns the secrets among settings, such as Hadoop's or the environment. */
    public static void learn(Iterable<Map.Entry<String, String>> settings) {
        settings.forEach(setting -> learn(setting.getKey(), setting.getValue()));
    }

    /** Has {@link #hide} look for this very value from now on, if the name says that it is a secret. */
    public static void learn(String name, String value) {
        if (value.strip().length() >= MIN_KNOWN_LENGTH && isSecret(name) && !describesASecret(name)) {
            KNOWN.add(value.strip());
        }
    }

    /** Such values are paths, class names and patterns, which messages need. */
    private static boolean describesASecret(String name) {
        return name.matches(
                "(?i).*[._-](file|path|dir|provider|class|type|enabled|name|algorithm|interval|lifetime)|PWD");
    }

    /** The value of a flag, a setting or a property as it may be shown. */
    public static String hideValue(String name, String value) {
        return isSecret(name) && !value.isEmpty() ? HIDDEN : hide(value);
    }

    /** Any text, less the secrets that this process has learnt and the credentials in URIs. */
    public static String hide(String text) {
        return hideParameters(hideKnownAndUris(text));
    }

    /** A statement, less also the values of secret properties and options, and the keys that functions are given. */
    public static String hideInSql(String sql) {
        return hideKnownAndUris(SqlSecrets.hide(sql));
    }

    private static String hideKnownAndUris(String text) {
        String hidden = text;
        for (String secret : KNOWN) {
            hidden = hidden.replace(secret, HIDDEN);
        }
        return hidden.contains("://") ? IN_URI.matcher(hidden).replaceAll("$1" + HIDDEN) : hidden;
    }

    static String hideParameters(String text) {
        return text.contains("=") ? IN_PARAMETER.matcher(text).replaceAll("$1" + HIDDEN) : text;
    }
}
