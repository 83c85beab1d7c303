package io.nyala.server.statement;

import com.google.re2j.Pattern;
import java.util.function.Predicate;

/** The two ways in which clients pick databases, tables and columns by name. Both ignore case. */
public final class NamePattern {
    private NamePattern() {}

    /** As in {@code SHOW … LIKE}: {@code *} stands for any text, and {@code |} separates alternatives. */
    static Predicate<String> ofShow(String pattern) {
        StringBuilder regex = new StringBuilder();
        pattern.codePoints()
                .forEach(character -> regex.append(
                        switch (character) {
                            case '*' -> ".*";
                            case '|' -> "|";
                            default -> literal(character);
                        }));
        return compile(regex);
    }

    /** As in JDBC and ODBC: {@code %} stands for any text, {@code _} for a character, and a backslash escapes. */
    public static Predicate<String> ofJdbc(String pattern) {
        StringBuilder regex = new StringBuilder();
        boolean escaped = false;
        for (int character : pattern.codePoints().toArray()) {
            regex.append(
                    escaped
                            ? literal(character)
                            : switch (character) {
                                case '%' -> ".*";
                                case '_' -> ".";
                                case '\\' -> "";
                                default -> literal(character);
                            });
            escaped = !escaped && character == '\\';
        }
        return compile(regex);
    }

    private static String literal(int character) {
        return Pattern.quote(Character.toString(character));
    }

    private static Predicate<String> compile(StringBuilder regex) {
        return Pattern.compile(regex.toString(), Pattern.CASE_INSENSITIVE | Pattern.DOTALL)::matches;
    }
}
