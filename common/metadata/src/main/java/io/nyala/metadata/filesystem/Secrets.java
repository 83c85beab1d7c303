package io.nyala.metadata.filesystem;

import io.nyala.metadata.error.ErrorCode;
import io.nyala.metadata.error.NyalaException;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Pattern;
import org.apache.hadoop.conf.Configuration;

/** Keeps the credentials of this process out of its messages. */
public final class Secrets {
    private static final String HIDDEN = "***";

    private static final Pattern NAME = Pattern.compile(
            "(?i).*(secret|client.secret\\..*|security.?token|secret.?(access.?)?key|password|session.token|access.?key(.?id)?|secret.?id"
                    + "|\\.credential|refresh.token|fixed.token(\\..*)?|account\\.key(\\..*)?|encryption\\.key)");

    /** The password of a URI, and the signature of a signed one. */
    private static final Pattern PASSWORD = Pattern.compile("(://[^/@:\\s]*:)(?!\\d+/)[^@\\s]+(?=@)");

    private static final Pattern SIGNATURE = Pattern.compile("(?i)(\\b(?:sig|signature|access_token)=)[^&\\s]+");

    /** A shorter value is no key, and hiding it would garble messages. */
    private static final int MIN_LENGTH = 8;

    private static final Set<String> KNOWN = ConcurrentHashMap.newKeySet();

    private Secrets() {}

    static void learn(Configuration configuration) {
        configuration.forEach(setting -> learn(setting.getKey(), setting.getValue()));
        System.getenv().forEach(Secrets::learn);
    }

    private static void learn(String name, String value) {
        if (value.strip().length() >= MIN_LENGTH && NAME.matcher(name).matches()) {
            KNOWN.add(value.strip());
        }
    }

    /** Fails if the location holds a password, which every listing of tables and every profile would show. */
    public static void checkNoneIn(String location) {
        if (PASSWORD.matcher(location).find()) {
            throw new NyalaException(
                    ErrorCode.INVALID_QUERY,
                    "the location " + hide(location) + " holds credentials. Put them in core-site.xml");
        }
    }

    public static String hide(String text) {
        String hidden = text;
        for (String secret : KNOWN) {
            hidden = hidden.replace(secret, HIDDEN);
        }
        return SIGNATURE
                .matcher(PASSWORD.matcher(hidden).replaceAll("$1" + HIDDEN))
                .replaceAll("$1" + HIDDEN);
    }
}
