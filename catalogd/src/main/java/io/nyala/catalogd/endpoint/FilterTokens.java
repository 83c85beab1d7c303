package io.nyala.catalogd.endpoint;

import io.nyala.metadata.error.ErrorCode;
import io.nyala.metadata.error.NyalaException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The words of a filter on partitions, read one after another. */
final class FilterTokens {
    /** A bare word is a key, a keyword, a number or a date. */
    private static final Pattern SYMBOL_OR_WORD = Pattern.compile("<=|>=|<>|!=|[=<>(),]|[\\w.:+-]+");

    private static final int QUOTED_IN_ERRORS = 200;

    record Token(String text, boolean isString) {}

    private final String filter;
    private final List<Token> tokens = new ArrayList<>();
    private int next;

    FilterTokens(String filter) {
        this.filter = filter;
        Matcher bare = SYMBOL_OR_WORD.matcher(filter);
        int offset = 0;
        while (offset < filter.length()) {
            char first = filter.charAt(offset);
            if (Character.isWhitespace(first)) {
                offset++;
            } else if (first == '"' || first == '\'' || first == '`') {
                offset = addQuoted(offset);
            } else if (bare.region(offset, filter.length()).lookingAt()) {
                tokens.add(new Token(bare.group(), false));
                offset = bare.end();
            } else {
                throw error("`" + first + "` has no meaning");
            }
        }
    }

    /** As in Hive, a backslash keeps the next character from ending the string, and stays in it. */
    private int addQuoted(int start) {
        char quote = filter.charAt(start);
        int end = start + 1;
        while (end < filter.length() && filter.charAt(end) != quote) {
            end += filter.charAt(end) == '\\' ? 2 : 1;
        }
        if (end >= filter.length()) {
            throw error("a quote is not closed");
        }
        tokens.add(new Token(filter.substring(start + 1, end), quote != '`'));
        return end + 1;
    }

    boolean isAtEnd() {
        return next == tokens.size();
    }

    Optional<Token> peek(int ahead) {
        return next + ahead < tokens.size() ? Optional.of(tokens.get(next + ahead)) : Optional.empty();
    }

    boolean isAhead(int ahead, String word) {
        return peek(ahead)
                .filter(token -> !token.isString() && token.text().equalsIgnoreCase(word))
                .isPresent();
    }

    boolean accept(String word) {
        boolean isThere = isAhead(0, word);
        next += isThere ? 1 : 0;
        return isThere;
    }

    void expect(String word) {
        if (!accept(word)) {
            throw error("`" + word + "` is missing");
        }
    }

    Token take() {
        if (isAtEnd()) {
            throw error("it ends too early");
        }
        return tokens.get(next++);
    }

    NyalaException error(String problem) {
        String quoted = filter.length() > QUOTED_IN_ERRORS ? filter.substring(0, QUOTED_IN_ERRORS) + "..." : filter;
        return new NyalaException(
                ErrorCode.SYNTAX_ERROR, "cannot read the filter on partitions [%s]: %s".formatted(quoted, problem));
    }
}
