package io.nyala.server.history;

import io.nyala.daemon.security.Secrets;

/** What users' text goes through before it is kept or shown. */
final class Redaction {
    private Redaction() {}

    static String ofSql(String sql) {
        return Secrets.hideInSql(sql);
    }

    /** A line of a plan has expressions as SQL has them, and bare locations. */
    static String ofPlan(String line) {
        return Secrets.hide(Secrets.hideInSql(line));
    }

    static String ofMessage(String text) {
        return Secrets.hide(text);
    }

    /** Comes after redaction, which might not know a secret by its first half. */
    static String cut(String text, int maxChars) {
        if (text.length() <= maxChars) {
            return text;
        }
        int end = Character.isHighSurrogate(text.charAt(maxChars - 1)) ? maxChars - 1 : maxChars;
        return text.substring(0, end) + "... (" + (text.length() - end) + " more characters)";
    }
}
