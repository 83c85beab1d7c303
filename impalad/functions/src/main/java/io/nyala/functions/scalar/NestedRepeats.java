package io.nyala.functions.scalar;

import com.google.re2j.Matcher;
import com.google.re2j.Pattern;
import com.google.re2j.PatternSyntaxException;
import java.util.ArrayDeque;
import java.util.Deque;

/**
 * Bounds how often counted repeats copy a part of a regular expression, as RE2 does and RE2/J does not. Otherwise
 * {@code ((a{1000}){1000}){1000}} compiles to a billion instructions.
 */
final class NestedRepeats {
    private static final int MAX_COPIES = 1000;

    private static final Pattern TOKEN = Pattern.compile(
            String.join(
                    "|",
                    "(?P<nothing>\\\\Q\\\\E|\\(\\?[a-zA-Z-]*\\)|[?*+])",
                    "\\{(?:\\d+,)?(?P<count>\\d{1,9}),?\\}",
                    // Quotes, escapes and classes, in which brackets and braces mean nothing.
                    "\\\\Q.*?(?:\\\\E|$)",
                    "\\\\[xpP]\\{[^}]*\\}",
                    "\\\\.",
                    "\\[\\^?\\]?(?:\\[:\\^?[a-z]+:\\]|\\\\.|[^\\]])*\\]",
                    "."),
            Pattern.DOTALL);

    private NestedRepeats() {}

    /** Throws if the counts of repeats within each other multiply to over 1,000. Other faults are the compiler's. */
    static void check(String regexp) {
        if (regexp.indexOf('{') < 0) {
            return;
        }
        Deque<Long> mostInOuterGroups = new ArrayDeque<>();
        long mostInGroup = 1;
        long ofLastPart = 1;
        for (Matcher token = TOKEN.matcher(regexp); token.find(); ) {
            String count = token.group("count");
            if (count != null) {
                ofLastPart *= Math.max(1, Long.parseLong(count));
            } else if (token.group().equals("(")) {
                mostInOuterGroups.push(mostInGroup);
                mostInGroup = 1;
                ofLastPart = 1;
            } else if (token.group().equals(")") && !mostInOuterGroups.isEmpty()) {
                ofLastPart = mostInGroup;
                mostInGroup = mostInOuterGroups.pop();
            } else if (token.group("nothing") == null) {
                ofLastPart = 1;
            }
            if (ofLastPart > MAX_COPIES) {
                throw new PatternSyntaxException("it repeats a part over " + MAX_COPIES + " times", regexp);
            }
            mostInGroup = Math.max(mostInGroup, ofLastPart);
        }
    }
}
