package io.nyala.shell;

import java.util.ArrayList;
import java.util.List;

/**
 * Text cut into statements at the semicolons that stand outside quotes and comments.
 *
 * @param statements those that hold more than comments, without their semicolons
 * @param isComplete whether nothing but comments follows the last semicolon
 */
record Script(List<String> statements, boolean isComplete) {
    static Script parse(String text) {
        List<String> statements = new ArrayList<>();
        int start = 0;
        boolean hasCode = false;
        for (int at = 0; at < text.length(); ) {
            char c = text.charAt(at);
            int commentEnd = endOfComment(text, at);
            if (commentEnd > at) {
                at = commentEnd;
            } else if (c == ';') {
                if (hasCode) {
                    statements.add(text.substring(start, at).strip());
                }
                hasCode = false;
                start = ++at;
            } else {
                hasCode |= !Character.isWhitespace(c);
                at = endOfToken(text, at);
            }
        }
        if (hasCode) {
            statements.add(text.substring(start).strip());
        }
        return new Script(List.copyOf(statements), !hasCode);
    }

    /** The statement from its first word on. */
    static String withoutLeadingComments(String statement) {
        String rest = statement.strip();
        for (int end = endOfComment(rest, 0); end > 0; end = endOfComment(rest, 0)) {
            rest = rest.substring(end).strip();
        }
        return rest;
    }

    /** Returns {@code at} itself unless a whole comment starts there. */
    private static int endOfComment(String text, int at) {
        if (text.startsWith("--", at)) {
            int lineEnd = text.indexOf('\n', at);
            return lineEnd < 0 ? text.length() : lineEnd;
        }
        int close = text.startsWith("/*", at) ? text.indexOf("*/", at + 2) : -1;
        return close < 0 ? at : close + 2;
    }

    /** A quote or comment that is never closed runs to the end, and is the server's to complain about. */
    private static int endOfToken(String text, int at) {
        char first = text.charAt(at);
        if (text.startsWith("/*", at)) {
            return text.length();
        }
        if (first != '\'' && first != '"' && first != '`') {
            return at + 1;
        }
        int next = at + 1;
        while (next < text.length() && text.charAt(next) != first) {
            next += first != '`' && text.charAt(next) == '\\' ? 2 : 1;
        }
        return Math.min(next + 1, text.length());
    }
}
