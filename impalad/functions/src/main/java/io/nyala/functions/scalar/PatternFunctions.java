package io.nyala.functions.scalar;

import com.google.re2j.Pattern;
import com.google.re2j.PatternSyntaxException;
import io.nyala.functions.call.CallSite;
import io.nyala.functions.call.Scalar;
import io.nyala.functions.call.Text;
import io.nyala.functions.call.TextBuilder;
import io.nyala.metadata.error.ErrorCode;
import io.nyala.metadata.error.NyalaException;
import org.jspecify.annotations.Nullable;

/** The operators that match a string with a pattern. All run in time linear in the string's length. */
public final class PatternFunctions {
    private PatternFunctions() {}

    /** The compiled form of a call's second argument. Unless that is a literal, it is made anew when it changes. */
    abstract static class Compiled<T> {
        private final boolean isLiteral;
        private Text source = new Text(new byte[0]);
        private @Nullable T compiled;

        Compiled(CallSite site) {
            isLiteral = site.constants().get(1).isPresent();
        }

        abstract T compile(Text pattern);

        final T of(Text pattern) {
            if (compiled == null || !(isLiteral || source.contentEquals(pattern))) {
                Text copy = new Text(pattern.toBytes());
                compiled = compile(copy);
                source = copy;
            }
            return compiled;
        }
    }

    public static final class Like extends Compiled<LikePattern> {
        public Like(CallSite site) {
            super(site);
        }

        @Override
        LikePattern compile(Text pattern) {
            return new LikePattern(pattern);
        }
    }

    public static final class CaselessLike extends Compiled<LikePattern> {
        private final TextBuilder folded = new TextBuilder();

        public CaselessLike(CallSite site) {
            super(site);
        }

        @Override
        LikePattern compile(Text pattern) {
            fold(pattern);
            return new LikePattern(new Text(folded.data()).slice(0, folded.length()));
        }

        private void fold(Text text) {
            folded.clear();
            if (isAscii(text)) {
                StringFunctions.lower(text, folded);
            } else {
                text.toString().codePoints().forEach(c -> folded.append(Character.toString(Character.toLowerCase(c))));
            }
        }

        private static boolean isAscii(Text text) {
            int all = 0;
            for (int i = 0; i < text.length(); i++) {
                all |= text.at(i);
            }
            return all >= 0;
        }
    }

    public static final class Regexp extends Compiled<Pattern> {
        public Regexp(CallSite site) {
            super(site);
        }

        @Override
        Pattern compile(Text pattern) {
            return compileRegexp(pattern, 0);
        }
    }

    public static final class CaselessRegexp extends Compiled<Pattern> {
        public CaselessRegexp(CallSite site) {
            super(site);
        }

        @Override
        Pattern compile(Text pattern) {
            return compileRegexp(pattern, Pattern.CASE_INSENSITIVE);
        }
    }

    private static Pattern compileRegexp(Text pattern, int flags) {
        try {
            NestedRepeats.check(pattern.toString());
            return Pattern.compile(pattern.toString(), flags);
        } catch (PatternSyntaxException e) {
            throw new NyalaException(
                    ErrorCode.INVALID_VALUE, "'" + pattern + "' is not a regular expression: " + e.getDescription(), e);
        }
    }

    @Scalar(
            name = "like",
            doc = "The operator LIKE: % is any text, _ any character, and a backslash escapes.",
            example = "like('nyala', 'n%l_') -> true")
    public static boolean like(Text text, Text pattern, Like like) {
        return like.of(pattern).matches(text.data(), text.start(), text.end());
    }

    @Scalar(name = "ilike", doc = "The operator ILIKE: LIKE, ignoring case.", example = "ilike('NYALA', 'n%') -> true")
    public static boolean ilike(Text text, Text pattern, CaselessLike like) {
        LikePattern compiled = like.of(pattern);
        like.fold(text);
        return compiled.matches(like.folded.data(), 0, like.folded.length());
    }

    @Scalar(
            name = {"regexp", "rlike", "regexp_like"},
            doc = "The operator REGEXP: whether any part of the string matches an RE2 expression.",
            example = "regexp('nyala', 'y.l') -> true")
    public static boolean regexp(Text text, Text pattern, Regexp regexp) {
        return regexp.of(pattern).matcher(text.toString()).find();
    }

    @Scalar(
            name = "iregexp",
            doc = "The operator IREGEXP: REGEXP, ignoring case.",
            example = "iregexp('NYALA', '^ny') -> true")
    public static boolean iregexp(Text text, Text pattern, CaselessRegexp regexp) {
        return regexp.of(pattern).matcher(text.toString()).find();
    }
}
