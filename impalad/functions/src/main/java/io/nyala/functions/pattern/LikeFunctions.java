package io.nyala.functions.pattern;

import io.nyala.columns.memory.MemoryAccount;
import io.nyala.functions.call.CallSite;
import io.nyala.functions.call.Compiled;
import io.nyala.functions.call.Scalar;
import io.nyala.functions.call.Text;
import io.nyala.functions.call.TextBuilder;
import io.nyala.functions.text.LetterCase;

/** The operators LIKE and ILIKE. */
public final class LikeFunctions {
    public static final class Like extends Compiled<LikePattern> {
        public Like(CallSite site) {
            super(site, 1, LikePattern::new);
        }
    }

    public static final class CaselessLike extends Compiled<LikePattern> {
        private final TextBuilder folded;

        public CaselessLike(CallSite site, MemoryAccount memory) {
            super(site, 1, CaselessLike::compile);
            folded = new TextBuilder(memory);
        }

        private static LikePattern compile(Text pattern) {
            TextBuilder foldedPattern = new TextBuilder();
            LetterCase.fold(pattern, foldedPattern);
            return new LikePattern(new Text(foldedPattern.data()).slice(0, foldedPattern.length()));
        }
    }

    private LikeFunctions() {}

    @Scalar(
            name = "like",
            doc = "The operator LIKE: % is any text, _ any character, and a backslash escapes.",
            example = "'nyala' LIKE 'n%l_' -> true")
    public static boolean like(Text text, Text pattern, Like like) {
        return like.of(pattern).matches(text.data(), text.start(), text.end());
    }

    @Scalar(name = "ilike", doc = "The operator ILIKE: LIKE, ignoring case.", example = "'NYALA' ILIKE 'n%' -> true")
    public static boolean ilike(Text text, Text pattern, CaselessLike like) {
        like.folded.clear();
        LetterCase.fold(text, like.folded);
        return like.of(pattern).matches(like.folded.data(), 0, like.folded.length());
    }
}
