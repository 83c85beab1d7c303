package io.nyala.catalogd.endpoint;

import io.nyala.metadata.table.PartitionNames;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.IntPredicate;
import java.util.function.Predicate;
import org.apache.hadoop.hive.metastore.api.FieldSchema;

/**
 * Reads the metastore's language of filters: comparisons of a partition column with a literal, LIKE, BETWEEN and IN,
 * joined by AND and OR. The result tests a partition's stored values.
 */
@SuppressWarnings("NullAway") // Thrift marks every getter as nullable, even those of fields that are always set.
final class PartitionFilter {
    /** Hudi opens a parenthesis for each partition that it asks for, up to a thousand. */
    private static final int MAX_DEPTH = 1200;

    private final FilterTokens tokens;
    private final Map<String, FilterKey> keys = new HashMap<>();

    private PartitionFilter(String filter, List<FieldSchema> columns) {
        tokens = new FilterTokens(filter);
        for (int i = 0; i < columns.size(); i++) {
            String name = columns.get(i).getName().toLowerCase(Locale.ROOT);
            keys.put(name, new FilterKey(i, name, columns.get(i).getType().toLowerCase(Locale.ROOT)));
        }
    }

    static Predicate<List<String>> parse(String filter, List<FieldSchema> columns) {
        if (filter.isBlank()) {
            return _ -> true;
        }
        PartitionFilter parser = new PartitionFilter(filter, columns);
        Predicate<List<String>> test = parser.alternatives(0);
        if (!parser.tokens.isAtEnd()) {
            throw parser.tokens.error("`" + parser.tokens.take().text() + "` is out of place");
        }
        return test;
    }

    private Predicate<List<String>> alternatives(int depth) {
        if (depth > MAX_DEPTH) {
            throw tokens.error("it is nested more than " + MAX_DEPTH + " deep");
        }
        List<Predicate<List<String>>> alternatives = new ArrayList<>();
        do {
            List<Predicate<List<String>>> conditions = new ArrayList<>();
            do {
                // Hive writes (key) IN (...).
                if (!tokens.isAhead(2, ")") && tokens.accept("(")) {
                    conditions.add(alternatives(depth + 1));
                    tokens.expect(")");
                } else {
                    conditions.add(condition());
                }
            } while (tokens.accept("and"));
            alternatives.add(joined(conditions, /* decisive= */ false));
        } while (tokens.accept("or"));
        return joined(alternatives, /* decisive= */ true);
    }

    /** @param decisive the outcome of one test that settles all: true for OR, and false for AND */
    private static Predicate<List<String>> joined(List<Predicate<List<String>>> tests, boolean decisive) {
        if (tests.size() == 1) {
            return tests.getFirst();
        }
        return values -> {
            for (Predicate<List<String>> test : tests) {
                if (test.test(values) == decisive) {
                    return decisive;
                }
            }
            return !decisive;
        };
    }

    private Predicate<List<String>> condition() {
        if (startsWithLiteral()) {
            String literal = literal();
            String operator = tokens.take().text();
            IntPredicate holds = signsOf(operator);
            return compared(key(), literal, sign -> holds.test(-Integer.signum(sign)));
        }
        boolean isEnclosed = tokens.accept("(");
        FilterKey key = key();
        if (isEnclosed) {
            tokens.expect(")");
        }
        boolean isNegated = tokens.accept("not");
        if (tokens.accept("between")) {
            return between(key, isNegated);
        } else if (tokens.accept("in")) {
            return among(key, isNegated);
        } else if (tokens.accept("like")) {
            Predicate<String> matches = Wildcards.ofValues(literal());
            return values -> matches.test(values.get(key.position())) != isNegated;
        } else if (isNegated) {
            throw tokens.error("BETWEEN, IN or LIKE must follow NOT");
        }
        IntPredicate holds = signsOf(tokens.take().text());
        return compared(key, literal(), holds);
    }

    private Predicate<List<String>> between(FilterKey key, boolean isNegated) {
        Predicate<List<String>> from = compared(key, literal(), sign -> (sign >= 0) != isNegated);
        tokens.expect("and");
        Predicate<List<String>> to = compared(key, literal(), sign -> (sign <= 0) != isNegated);
        return joined(List.of(from, to), isNegated);
    }

    private Predicate<List<String>> among(FilterKey key, boolean isNegated) {
        List<Predicate<List<String>>> tests = new ArrayList<>();
        tokens.expect("(");
        do {
            tests.add(compared(key, literal(), sign -> (sign == 0) != isNegated));
        } while (tokens.accept(","));
        tokens.expect(")");
        return joined(tests, !isNegated);
    }

    private Predicate<List<String>> compared(FilterKey key, String literal, IntPredicate holds) {
        Predicate<List<String>> test = key.compared(literal, holds);
        if (test != null) {
            return test;
        } else if (literal.equals(PartitionNames.NULL_VALUE) && holds.test(-1) == holds.test(1)) {
            return values -> holds.test(values.get(key.position()).compareTo(literal));
        }
        throw tokens.error("'%s' is no value of `%s`, whose type is %s".formatted(literal, key.name(), key.type()));
    }

    private IntPredicate signsOf(String operator) {
        return switch (operator) {
            case "=" -> sign -> sign == 0;
            case "<>", "!=" -> sign -> sign != 0;
            case "<" -> sign -> sign < 0;
            case "<=" -> sign -> sign <= 0;
            case ">" -> sign -> sign > 0;
            case ">=" -> sign -> sign >= 0;
            default -> throw tokens.error("`" + operator + "` is no comparison");
        };
    }

    private FilterKey key() {
        FilterTokens.Token token = tokens.take();
        FilterKey key = keys.get(token.text().toLowerCase(Locale.ROOT));
        if (key == null || token.isString()) {
            throw tokens.error("`" + token.text() + "` is not a partition column");
        }
        return key;
    }

    private boolean startsWithLiteral() {
        return hasTypeName() || tokens.peek(0).filter(this::isLiteral).isPresent();
    }

    /** As in {@code DATE '2024-01-31'}. A column may have that name too. */
    private boolean hasTypeName() {
        return (tokens.isAhead(0, "date") || tokens.isAhead(0, "timestamp"))
                && tokens.peek(1).filter(FilterTokens.Token::isString).isPresent();
    }

    private boolean isLiteral(FilterTokens.Token token) {
        return token.isString()
                || (token.text().matches("(?i)[+-]?\\d.*|true|false|" + PartitionNames.NULL_VALUE)
                        && !keys.containsKey(token.text().toLowerCase(Locale.ROOT)));
    }

    private String literal() {
        if (hasTypeName()) {
            var _ = tokens.take();
        }
        FilterTokens.Token token = tokens.take();
        if (!isLiteral(token)) {
            throw tokens.error("`" + token.text() + "` is not a literal");
        }
        return token.text();
    }
}
