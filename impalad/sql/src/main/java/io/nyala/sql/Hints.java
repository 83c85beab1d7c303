package io.nyala.sql;

import io.nyala.sql.grammar.ImpalaLexer;
import io.nyala.sql.grammar.ImpalaParser.BracketHintsContext;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.antlr.v4.runtime.BufferedTokenStream;
import org.antlr.v4.runtime.ParserRuleContext;
import org.antlr.v4.runtime.Token;
import org.jspecify.annotations.Nullable;

/**
 * Reads the hints of one statement, in brackets and in both kinds of comment. One that is unknown, malformed or out of
 * place is left out with a warning.
 */
final class Hints {
    private static final Pattern HINT = Pattern.compile("([^\\s,()]++)\\s*+(?:\\(([^()]*+)\\))?");
    private static final Pattern COMMENT_MARKS = Pattern.compile("^(/\\*|--) *\\+|\\*/$");
    private static final int MAX_WARNINGS = 20;

    /** Where hints can stand, and the forms that they take there. */
    enum Place {
        SELECT("straight_join"),
        JOIN("broadcast|shuffle"),
        WRITE("(no)?(shuffle|clustered)"),
        TABLE("schedule_(cache_local|disk_local|remote|random_replica)|table_num_rows\\(\\d{1,18}\\)"
                + "|convert_limit_to_sample\\((100|\\d\\d?)\\)"),
        PREDICATE("always_true|selectivity\\((1(\\.0*)?|0?\\.0*[1-9]\\d*)\\)");

        private final Pattern forms;

        Place(String forms) {
            this.forms = Pattern.compile(forms);
        }
    }

    private final BufferedTokenStream tokens;
    private final Set<Integer> readComments = new HashSet<>();
    private final List<String> warnings = new ArrayList<>();

    Hints(BufferedTokenStream tokens) {
        this.tokens = tokens;
    }

    /** The hints between two tokens and in the brackets: in lower case and without blanks, as {@code name(1)}. */
    List<String> between(Token after, Token before, List<BracketHintsContext> brackets, Place place) {
        List<String> hints = new ArrayList<>();
        for (int index = after.getTokenIndex(); index < before.getTokenIndex(); index++) {
            readComment(tokens.get(index), place, hints);
        }
        for (BracketHintsContext bracket : brackets) {
            bracket.hint().forEach(hint -> read(Tokens.text(hint), hint.start, place, hints));
        }
        return List.copyOf(hints);
    }

    List<String> between(Token after, Token before, @Nullable BracketHintsContext brackets, Place place) {
        return between(after, before, brackets == null ? List.of() : List.of(brackets), place);
    }

    /** The hints inside a clause and right after it. */
    List<String> around(ParserRuleContext clause, @Nullable BracketHintsContext brackets, Place place) {
        int next = clause.stop.getTokenIndex() + 1;
        while (tokens.get(next).getType() == ImpalaLexer.HINT) {
            next++;
        }
        return between(clause.start, tokens.get(next), brackets, place);
    }

    /** Call it last. A comment that no clause has read can only be a predicate's. */
    List<String> warnings() {
        tokens.getTokens().forEach(token -> readComment(token, Place.PREDICATE, new ArrayList<>()));
        return List.copyOf(warnings);
    }

    private void readComment(Token token, Place place, List<String> hints) {
        if (token.getType() == ImpalaLexer.HINT && readComments.add(token.getTokenIndex())) {
            read(COMMENT_MARKS.matcher(token.getText()).replaceAll(""), token, place, hints);
        }
    }

    private void read(String text, Token token, Place place, List<String> hints) {
        Matcher matcher = HINT.matcher(text);
        while (matcher.find()) {
            String hint = matcher.group().replaceAll("\\s", "").toLowerCase(Locale.ROOT);
            if (place.forms.matcher(hint).matches()) {
                hints.add(hint);
            } else if (warnings.size() < MAX_WARNINGS) {
                warnings.add("The hint `%s` at %s was ignored: it is unknown, malformed or out of place"
                        .formatted(hint, Tokens.position(token)));
            }
        }
    }
}
