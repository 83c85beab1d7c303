package io.nyala.functions.regexp;

import io.nyala.functions.call.Nulls;
import io.nyala.functions.call.Scalar;
import io.nyala.functions.call.Text;
import io.nyala.functions.call.TextBuilder;
import io.nyala.functions.text.Utf8;
import io.nyala.metadata.error.ErrorCode;
import io.nyala.metadata.error.NyalaException;
import org.jspecify.annotations.Nullable;

/** The functions and operators that take a regular expression. */
public final class RegexpFunctions {
    private static final String SPECIAL = ".\\+*?[^]$(){}=!<>|:-";

    private RegexpFunctions() {}

    @Scalar(
            name = {"regexp", "rlike", "regexp_like"},
            doc = "The operator REGEXP: whether any part of the string matches. regexp_like() also takes options: i"
                    + " ignores case, c heeds it, m has ^ and $ match at each line, and n has . match a newline.",
            example = "regexp_like('nyala', 'Y.L', 'i') -> true")
    public static boolean regexp(Text text, Text pattern, Regexp regexp) {
        return regexp.matches(text, pattern, 0);
    }

    @Scalar(name = "regexp_like")
    public static boolean regexp(Text text, Text pattern, Text options, Regexp regexp) {
        return regexp.matches(text, pattern, flags(options));
    }

    @Scalar(
            name = "iregexp",
            doc = "The operator IREGEXP: REGEXP, ignoring case.",
            example = "'NYALA' IREGEXP '^ny' -> true")
    public static boolean iregexp(Text text, Text pattern, Regexp regexp) {
        return regexp.matches(text, pattern, Parser.ANY_CASE);
    }

    private static int flags(Text options) {
        int flags = 0;
        for (int i = 0; i < options.length(); i++) {
            flags = switch (options.at(i)) {
                case 'i' -> flags | Parser.ANY_CASE;
                case 'c' -> flags & ~Parser.ANY_CASE;
                case 'm' -> flags | Parser.MULTILINE;
                case 'n' -> flags | Parser.DOT_TAKES_NEWLINE;
                default ->
                    throw new NyalaException(
                            ErrorCode.INVALID_VALUE,
                            "the options of a match are the letters c, i, m and n, not " + options.quoted());
            };
        }
        return flags;
    }

    @Scalar(
            name = "regexp_extract",
            doc = "A group of the first and longest match, where 0 is all of it. Empty if there is none.",
            example = "regexp_extract('id=42;', '([a-z]+)=([0-9]+)', 2) -> 42")
    public static Text extract(Text text, Text pattern, long group, Regexp regexp, Nulls nulls) {
        Program program = programOrNull(pattern, regexp, nulls);
        if (program == null || group < 0 || group > program.groups()) {
            return text.slice(0, 0);
        }
        int number = (int) group;
        Locator match = regexp.locator(program, number);
        if (!match.find(text, text.start())) {
            return text.slice(0, 0);
        }
        text.load(match.start(number), match.end(number) - match.start(number));
        return text;
    }

    @Scalar(
            name = "regexp_replace",
            doc = "The string with each match replaced. In the replacement, \\0 to \\9 stand for groups.",
            example = "regexp_replace('a1b22', '[0-9]+', '#') -> a#b#")
    public static void replace(
            Text text, Text pattern, Text replacement, Regexp regexp, Nulls nulls, TextBuilder result) {
        Program program = programOrNull(pattern, regexp, nulls);
        if (program == null) {
            return;
        }
        int lastGroup = lastGroup(replacement);
        // As in RE2, a group that the pattern lacks keeps anything from being replaced.
        if (lastGroup > program.groups()) {
            result.append(text);
            return;
        }
        Locator match = regexp.locator(program, lastGroup);
        int copied = text.start();
        int lastEnd = -1;
        for (int from = copied; from <= text.end() && match.find(text, from); from = after(match, text)) {
            // An empty match right after another does not count.
            if (match.end(0) != lastEnd) {
                result.append(text.data(), copied, match.start(0) - copied);
                expand(replacement, match, text, result);
                lastEnd = match.end(0);
                copied = lastEnd;
            }
        }
        result.append(text.data(), copied, text.end() - copied);
    }

    /** As in Impala, a bad pattern that comes from the data gives NULL here. */
    private static @Nullable Program programOrNull(Text pattern, Regexp regexp, Nulls nulls) {
        return regexp.programs(0).orNull(pattern, nulls);
    }

    /** Where to look for the next match. */
    private static int after(Locator match, Text text) {
        int end = match.end(0);
        if (end > match.start(0)) {
            return end;
        }
        return end + (end < text.end() ? Utf8.width(Utf8.decode(text.data(), end, text.end())) : 1);
    }

    private static int lastGroup(Text replacement) {
        int last = 0;
        for (int i = 0; i + 1 < replacement.length(); i += replacement.at(i) == '\\' ? 2 : 1) {
            if (replacement.at(i) == '\\') {
                last = Math.max(last, Character.digit((int) replacement.at(i + 1), 10));
            }
        }
        return last;
    }

    /** As in RE2, the replacement ends at a backslash that is followed by neither a digit nor another. */
    private static void expand(Text replacement, Locator match, Text text, TextBuilder result) {
        int at = 0;
        while (at < replacement.length()) {
            byte next = replacement.at(at++);
            int escaped = next == '\\' && at < replacement.length() ? replacement.at(at++) : 0;
            int group = Character.digit(escaped, 10);
            if (next != '\\' || escaped == '\\') {
                result.append((char) next);
            } else if (group >= 0) {
                result.append(text.data(), match.start(group), match.end(group) - match.start(group));
            } else {
                return;
            }
        }
    }

    @Scalar(
            name = "regexp_match_count",
            doc = "The number of matches that do not overlap. Optional are the byte to start at, and the options of"
                    + " regexp_like().",
            example = "regexp_match_count('banana', 'AN', 3, 'i') -> 1")
    public static int matchCount(Text text, Text pattern, Regexp regexp) {
        return count(text, 0, regexp.locator(regexp.programs(0).of(pattern), 0));
    }

    @Scalar(name = "regexp_match_count", acceptsNulls = true)
    public static int matchCount(Text text, Text pattern, int start, Text options, Regexp regexp, Nulls nulls) {
        if (nulls.isNull(0) || nulls.isNull(1)) {
            return nulls.returnNull();
        }
        int first = nulls.isNull(2) ? 1 : start;
        if (first < 1) {
            throw new NyalaException(ErrorCode.INVALID_VALUE, "there is no position " + first + ": the first is 1");
        }
        Program program = regexp.programs(nulls.isNull(3) ? 0 : flags(options)).of(pattern);
        return count(text, Math.min(first - 1, text.length()), regexp.locator(program, 0));
    }

    private static int count(Text text, int skipped, Locator match) {
        int count = 0;
        for (int from = text.start() + skipped; from <= text.end() && match.find(text, from); ) {
            count++;
            from = after(match, text);
        }
        return count;
    }

    @Scalar(
            name = "regexp_escape",
            doc = "A pattern that matches the string, with a backslash before each special character.",
            example = "regexp_escape('1+1') -> 1\\+1")
    public static void escape(Text text, TextBuilder result) {
        for (int i = 0; i < text.length(); i++) {
            if (SPECIAL.indexOf(text.at(i)) >= 0) {
                result.append('\\');
            }
            result.append((char) text.at(i));
        }
    }
}
