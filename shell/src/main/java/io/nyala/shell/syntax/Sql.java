package io.nyala.shell.syntax;

import java.util.regex.Pattern;

/** The little that the shell reads and writes of SQL. */
public final class Sql {
    private static final Pattern PLAIN_NAME = Pattern.compile("[A-Za-z_]\\w*");

    private Sql() {}

    static String firstWord(String statement) {
        return Token.next(statement, 0).map(token -> token.word(statement)).orElse("");
    }

    public static String identifier(String name) {
        return "`" + name.replace("`", "``") + "`";
    }

    /** In quotes only if it needs them. */
    public static String briefIdentifier(String name) {
        return PLAIN_NAME.matcher(name).matches() && !Keywords.RESERVED.contains(name) ? name : identifier(name);
    }

    public static String literal(String value) {
        return "'" + value.replace("\\", "\\\\").replace("'", "\\'") + "'";
    }

    /** Without the quotes around it, of whichever kind. */
    public static String unquoted(String text) {
        boolean isQuoted =
                text.length() >= 2 && "'\"`".indexOf(text.charAt(0)) >= 0 && text.endsWith(text.substring(0, 1));
        return isQuoted ? text.substring(1, text.length() - 1) : text;
    }
}
