package io.nyala.sql;

/** Writes names so that the parser reads them back. */
public final class Identifiers {
    private Identifiers() {}

    /** {@code name} in backticks, whatever characters it has. */
    public static String quote(String name) {
        return '`' + name.replace("`", "``") + '`';
    }

    static String unquote(String quoted) {
        return quoted.substring(1, quoted.length() - 1).replace("``", "`");
    }
}
