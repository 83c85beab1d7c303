package io.nyala.shell.syntax;

import java.util.regex.Pattern;

/** Tells text that seems to hold a password or key, and so is neither saved nor echoed. */
public final class Secrets {
    private static final String NAME =
            "(?:passw(?:or)?d|passphrase|secret|token|credential|(?:access|account|api|private|encryption)[._-]?key|(?<![a-z])(?:pwd?|pass|sas)(?![a-z]))";
    private static final Pattern SECRET_NAME = Pattern.compile(NAME, Pattern.CASE_INSENSITIVE);
    private static final Pattern SECRET_TEXT = Pattern.compile(
            String.join(
                    "|",
                    NAME + "[\\w.-]{0,200}+['\"`]?\\s*+(?:=|:|}|\\s')",
                    "\\baes_(?:en|de)crypt\\s*+\\(",
                    "\\bidentified\\s++by\\b",
                    "://[^\\s/:@]++:[^\\s@]{1,200}+@",
                    "[?&](?:sig|x-amz-signature)="),
            Pattern.CASE_INSENSITIVE);

    private Secrets() {}

    public static boolean areIn(String text) {
        return SECRET_TEXT.matcher(text).find();
    }

    /** A variable's value, or stars if its name or the value itself says that it is secret. */
    public static String shown(String name, String value) {
        return SECRET_NAME.matcher(name).find() || areIn(value) ? "***" : value;
    }

    /** A statement as it runs, or only its first word if it is secret there or as it was typed. */
    public static String echo(String typed, String expanded) {
        return areIn(typed) || areIn(expanded) ? Sql.firstWord(typed) + " ... (the rest may hold a secret)" : expanded;
    }

    /** The server's error for a statement, less what it quotes of one that {@link #echo} would not show. */
    public static String error(String typed, String expanded, String message) {
        if (!areIn(typed) && !areIn(expanded)) {
            return message;
        }
        String first = message.lines().findFirst().orElse("");
        return first.startsWith("SYNTAX_ERROR")
                ? first.split(": ", 2)[0] + ": the message is left out, since it may quote a secret"
                : first;
    }
}
