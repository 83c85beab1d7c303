package io.nyala.daemon.security;

import java.util.BitSet;
import java.util.Locale;
import java.util.Set;

/** Finds the secrets in a statement by its tokens alone, since one that does not parse is logged too. */
final class SqlSecrets {
    /** The literals of all their arguments but the first are hidden. */
    private static final Set<String> KEYED_FUNCTIONS = Set.of("aes_encrypt", "aes_decrypt");

    private static final int NO_CALL = Integer.MAX_VALUE;

    private final String sql;
    private final StringBuilder shown = new StringBuilder();
    private int position;

    /** The last word or string, while nothing but an equals sign or an arrow has followed it. */
    private String name = "";

    private boolean isAssigned;
    private boolean isSet;
    private int tokens;
    private int depth;

    /** The depths of the open calls of keyed functions, and that of the outermost which has come to its key. */
    private final BitSet keyedCalls = new BitSet();

    private int keyDepth = NO_CALL;

    private SqlSecrets(String sql) {
        this.sql = sql;
    }

    static String hide(String sql) {
        SqlSecrets scan = new SqlSecrets(sql);
        while (scan.position < sql.length()) {
            scan.next();
        }
        return scan.shown.toString();
    }

    private void next() {
        char first = sql.charAt(position);
        if (Character.isWhitespace(first)) {
            shown.append(sql.charAt(position++));
        } else if (sql.startsWith("--", position) || sql.startsWith("/*", position)) {
            String closer = first == '-' ? "\n" : "*/";
            int close = sql.indexOf(closer, position + 2);
            shown.append(Secrets.hideParameters(take(close < 0 ? sql.length() : close + closer.length())));
        } else if (first == '\'' || first == '"') {
            string(first);
        } else if (isSet && isAssigned && Secrets.isSecret(name)) {
            position = sql.length();
            shown.append(Secrets.HIDDEN);
        } else if (first == '`' || isPartOfWord(first)) {
            word(first);
        } else {
            symbol(first);
        }
    }

    private void string(char quote) {
        int end = position + 1;
        while (end < sql.length() && sql.charAt(end) != quote) {
            end += sql.charAt(end) == '\\' ? 2 : 1;
        }
        String content = take(Math.min(end, sql.length())).substring(1);
        boolean isSecret = depth >= keyDepth || (isAssigned && Secrets.isSecret(name));
        shown.append(quote).append(isSecret ? Secrets.HIDDEN : Secrets.hideParameters(content));
        shown.append(take(Math.min(end + 1, sql.length())));
        name = content;
        isAssigned = false;
    }

    private void word(char first) {
        int end = position + 1;
        while (end < sql.length() && (first == '`' ? sql.charAt(end) != '`' : isPartOfWord(sql.charAt(end)))) {
            end++;
        }
        String word = take(first == '`' ? Math.min(end + 1, sql.length()) : end);
        shown.append(word);
        name = word.replace("`", "");
        isSet |= tokens++ == 0 && word.equalsIgnoreCase("set");
        isAssigned = false;
    }

    private void symbol(char symbol) {
        shown.append(sql.charAt(position++));
        switch (symbol) {
            case '(' ->
                keyedCalls.set(
                        ++depth,
                        KEYED_FUNCTIONS.contains(
                                name.substring(name.lastIndexOf('.') + 1).toLowerCase(Locale.ROOT)));
            case ',' -> keyDepth = keyedCalls.get(depth) ? Math.min(keyDepth, depth) : keyDepth;
            case ')' -> {
                keyDepth = depth == keyDepth ? NO_CALL : keyDepth;
                depth = Math.max(0, depth - 1);
            }
            default -> {}
        }
        isAssigned = symbol == '=' || (symbol == '>' && isAssigned);
        name = isAssigned ? name : "";
    }

    private static boolean isPartOfWord(char c) {
        return Character.isLetterOrDigit(c) || c == '_' || c == '.';
    }

    private String take(int end) {
        String taken = sql.substring(position, end);
        position = end;
        return taken;
    }
}
