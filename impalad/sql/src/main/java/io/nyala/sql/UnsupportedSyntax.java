package io.nyala.sql;

import io.nyala.metadata.error.ErrorCode;
import io.nyala.metadata.error.NyalaException;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.antlr.v4.runtime.Token;

/**
 * Tells valid SQL that the grammar lacks from a mistake, by the words at the place where parsing failed. A statement
 * that parses never comes here, so none of these words is reserved.
 */
final class UnsupportedSyntax {
    /** How many tokens the parser may have taken, as a name or an alias, before it fails on a clause. */
    private static final int LOOK_BEHIND = 2;

    private static final List<Feature> STATEMENTS = features(
            "OPTIMIZE",
            "LOAD DATA LOCAL",
            "COPY TESTCASE",
            ": EVENT_PROCESSOR",
            "CREATE AGGREGATE FUNCTION",
            "CREATE DATA SOURCE",
            "DROP AGGREGATE FUNCTION",
            "DROP DATA SOURCE",
            "SHOW DATA SOURCES",
            "SHOW HASH SCHEMA",
            "SHOW CREATE AGGREGATE FUNCTION",
            "SHOW METADATA TABLES",
            "SHOW TBLPROPERTIES",
            "SHOW COLUMNS",
            "CREATE MATERIALIZED VIEW",
            "CREATE TEMPORARY");

    private static final List<Feature> CLAUSES = features("WITH RECURSIVE", "NATURAL");

    private static final List<Feature> TABLE_CLAUSES = features("SKEWED BY", "CONSTRAINT");

    /** Words that are common elsewhere, and so count only where parsing failed. */
    private static final List<Feature> COLUMN_OPTIONS = features("FIRST", "AFTER");

    private static final List<Feature> ALTERATIONS = features(
            "ADD CONSTRAINT",
            "DROP CONSTRAINT",
            "RENAME TO PARTITION",
            "EXCHANGE PARTITION",
            "CLUSTERED BY",
            "CONCATENATE",
            "COMPACT",
            "TOUCH",
            "CONVERT TO");

    private static final List<Feature> REPAIRS = features("DROP PARTITIONS", "SYNC PARTITIONS");

    private record Feature(String name, List<String> words) {
        boolean startsAt(List<Token> tokens, int start) {
            return start >= 0
                    && start + words.size() <= tokens.size()
                    && IntStream.range(0, words.size())
                            .allMatch(i -> words.get(i)
                                    .equalsIgnoreCase(tokens.get(start + i).getText()));
        }
    }

    private UnsupportedSyntax() {}

    /** The refusal of the feature that starts the statement or stands at {@code failed}, if there is one. */
    static Optional<NyalaException> find(List<Token> allTokens, Token failed) {
        List<Token> tokens = allTokens.stream()
                .filter(token -> token.getChannel() == Token.DEFAULT_CHANNEL)
                .toList();
        int place = tokens.indexOf(failed);
        return match(STATEMENTS, "", tokens, 0, 0)
                .or(() -> match(CLAUSES, "", tokens, place - LOOK_BEHIND - 1, place))
                .or(() -> byStatement(tokens, place));
    }

    private static Optional<NyalaException> byStatement(List<Token> tokens, int place) {
        if (tokens.subList(0, place).stream().anyMatch(token -> is(token, "SELECT"))) {
            return Optional.empty();
        }
        if (is(tokens.getFirst(), "CREATE")) {
            return match(TABLE_CLAUSES, "CREATE TABLE … ", tokens, place - LOOK_BEHIND - 2, place)
                    .or(() -> match(COLUMN_OPTIONS, "CREATE TABLE … ", tokens, place, place));
        }
        if (is(tokens.getFirst(), "MSCK")) {
            return match(REPAIRS, "MSCK REPAIR TABLE … ", tokens, place, place);
        }
        if (is(tokens.getFirst(), "ALTER")) {
            return match(ALTERATIONS, "ALTER TABLE … ", tokens, place - LOOK_BEHIND, place)
                    .or(() -> match(COLUMN_OPTIONS, "ALTER TABLE … ", tokens, place, place));
        }
        return Optional.empty();
    }

    private static Optional<NyalaException> match(
            List<Feature> features, String prefix, List<Token> tokens, int first, int last) {
        for (int start = first; start <= last; start++) {
            for (Feature feature : features) {
                if (feature.startsAt(tokens, start)) {
                    return Optional.of(refusal(prefix + feature.name(), tokens.get(start)));
                }
            }
        }
        return Optional.empty();
    }

    private static boolean is(Token token, String word) {
        return word.equalsIgnoreCase(token.getText());
    }

    private static NyalaException refusal(String feature, Token token) {
        return new NyalaException(ErrorCode.NOT_SUPPORTED, Tokens.position(token), feature + " is not supported");
    }

    private static List<Feature> features(String... phrases) {
        return Stream.of(phrases)
                .map(phrase -> new Feature(phrase, List.of(phrase.split(" "))))
                .toList();
    }
}
