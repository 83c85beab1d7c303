package io.nyala.catalogd.endpoint;

import java.util.List;
import java.util.Locale;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The metastore's patterns. They look like regular expressions, but it hands them to its database as those of LIKE, so
 * only {@code .} and {@code .*} mean anything.
 */
final class Wildcards {
    private static final char ANY_ONE = '\uFFFE';
    private static final char ANY_TEXT = '\uFFFF';

    private Wildcards() {}

    /** For databases, tables and functions: {@code *} is any text, and {@code |} separates alternatives. */
    static Predicate<String> ofNames(@Nullable String pattern) {
        if (pattern == null || pattern.isBlank()) {
            return _ -> true;
        }
        List<String> alternatives = Stream.of(
                        pattern.strip().toLowerCase(Locale.ROOT).split("\\|", -1))
                .map(one -> marked(one, '*', '.'))
                .toList();
        return name -> alternatives.stream().anyMatch(one -> matches(one, name.toLowerCase(Locale.ROOT)));
    }

    /** For LIKE in a filter, where Hive 4 has {@code %} and {@code _} in their place. Both spellings count. */
    static Predicate<String> ofValues(String pattern) {
        String marked = marked(pattern, '%', '_');
        return value -> matches(marked, value);
    }

    private static String marked(String pattern, char anyText, char anyOne) {
        StringBuilder marked = new StringBuilder();
        for (int i = 0; i < pattern.length(); i++) {
            char next = pattern.charAt(i);
            if (next == '\\' && i + 1 < pattern.length()) {
                marked.append(pattern.charAt(++i));
            } else if (pattern.startsWith(".*", i)) {
                marked.append(ANY_TEXT);
                i++;
            } else if (next == anyText) {
                marked.append(ANY_TEXT);
            } else {
                marked.append(next == '.' || next == anyOne ? ANY_ONE : next);
            }
        }
        return marked.toString();
    }

    /** Goes back only to the last wildcard for any text, so no pattern takes long. */
    private static boolean matches(String pattern, String text) {
        int inPattern = 0;
        int inText = 0;
        int afterWildcard = -1;
        int retryFrom = 0;
        while (inText < text.length()) {
            int wanted = inPattern < pattern.length() ? pattern.charAt(inPattern) : -1;
            if (wanted == ANY_TEXT) {
                afterWildcard = ++inPattern;
                retryFrom = inText;
            } else if (wanted == ANY_ONE || wanted == text.charAt(inText)) {
                inText = wanted == ANY_ONE ? text.offsetByCodePoints(inText, 1) : inText + 1;
                inPattern++;
            } else if (afterWildcard >= 0) {
                inPattern = afterWildcard;
                inText = ++retryFrom;
            } else {
                return false;
            }
        }
        return pattern.chars().skip(inPattern).allMatch(rest -> rest == ANY_TEXT);
    }
}
