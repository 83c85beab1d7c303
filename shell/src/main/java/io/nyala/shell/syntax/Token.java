package io.nyala.shell.syntax;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.IntPredicate;

/** A piece of a statement, by its place in the text. A quote or comment that is never closed runs to the end. */
public record Token(Kind kind, int start, int end) {
    public enum Kind {
        SPACE,
        COMMENT,
        WORD,
        NUMBER,
        STRING,
        QUOTED_NAME,
        VARIABLE,
        SYMBOL,
        UNCLOSED
    }

    public static List<Token> all(String text) {
        List<Token> tokens = new ArrayList<>();
        for (int at = 0; at < text.length(); at = tokens.getLast().end()) {
            tokens.add(at(text, at));
        }
        return tokens;
    }

    static Token at(String text, int start) {
        char first = text.charAt(start);
        if (text.startsWith("--", start)) {
            return run(Kind.COMMENT, text, start, c -> c != '\n' && c != '\r');
        } else if (text.startsWith("/*", start)) {
            int close = text.indexOf("*/", start + 2);
            return close < 0
                    ? new Token(Kind.UNCLOSED, start, text.length())
                    : new Token(Kind.COMMENT, start, close + 2);
        } else if (first == '\'' || first == '"' || first == '`') {
            return quoted(text, start);
        } else if (text.startsWith("${", start)) {
            int end = run(Kind.VARIABLE, text, start + 2, c -> c == ':' || isInWord(c))
                    .end();
            return new Token(Kind.VARIABLE, start, text.startsWith("}", end) ? end + 1 : end);
        } else if (Character.isWhitespace(first)) {
            return run(Kind.SPACE, text, start, Character::isWhitespace);
        } else if (Character.isDigit(first)) {
            return run(Kind.NUMBER, text, start, c -> c == '.' || isInWord(c));
        }
        return isInWord(first)
                ? run(Kind.WORD, text, start, Token::isInWord)
                : new Token(Kind.SYMBOL, start, start + 1);
    }

    /** The first token from a place on that is neither space nor comment. */
    static Optional<Token> next(String text, int from) {
        for (int at = from; at < text.length(); ) {
            Token token = at(text, at);
            if (token.isCode()) {
                return Optional.of(token);
            }
            at = token.end();
        }
        return Optional.empty();
    }

    public static boolean isInWord(int c) {
        return c == '_' || Character.isLetterOrDigit(c);
    }

    private static Token run(Kind kind, String text, int start, IntPredicate goesOn) {
        int end = start;
        while (end < text.length() && goesOn.test(text.charAt(end))) {
            end++;
        }
        return new Token(kind, start, end);
    }

    private static Token quoted(String text, int start) {
        char quote = text.charAt(start);
        for (int at = start + 1; at < text.length(); at++) {
            if (text.charAt(at) == quote) {
                return new Token(quote == '`' ? Kind.QUOTED_NAME : Kind.STRING, start, at + 1);
            }
            if (quote != '`' && text.charAt(at) == '\\') {
                at++;
            }
        }
        return new Token(Kind.UNCLOSED, start, text.length());
    }

    public boolean isCode() {
        return kind != Kind.SPACE && kind != Kind.COMMENT;
    }

    /** Its text in lower case, and a name's without the quotes. */
    public String word(String text) {
        int quote = kind == Kind.QUOTED_NAME ? 1 : 0;
        return text.substring(start + quote, end - quote).toLowerCase(Locale.ROOT);
    }
}
