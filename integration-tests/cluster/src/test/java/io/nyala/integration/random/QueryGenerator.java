package io.nyala.integration.random;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Makes queries that mean the same to Nyala and to DuckDB. Every table, and every derived table, has the columns of
 * {@link #COLUMNS}, so that any piece fits anywhere.
 */
final class QueryGenerator {
    static final List<Kind> COLUMNS = List.of(Kind.NUMBER, Kind.NUMBER, Kind.MONEY, Kind.TEXT, Kind.DAY);

    private final Random random;
    private final List<String> tables;
    private int aliases;

    QueryGenerator(Random random, List<String> tables) {
        this.random = random;
        this.tables = tables;
    }

    String query() {
        return query(2);
    }

    private String query(int depth) {
        return switch (depth == 0 ? 9 : random.nextInt(10)) {
            case 0 ->
                "(%s) %s (%s)"
                        .formatted(
                                query(depth - 1),
                                pick("union all", "union all", "union", "intersect", "except"),
                                query(depth - 1));
            case 1 ->
                select(depth)
                        + IntStream.rangeClosed(1, COLUMNS.size())
                                .mapToObj(column -> column + pick(" nulls first", " desc nulls last", " nulls last"))
                                .collect(joining(", ", " order by ", " limit " + random.nextInt(12)));
            case 2, 3, 4 -> aggregation(depth);
            default -> select(depth);
        };
    }

    private String select(int depth) {
        List<String> scope = new ArrayList<>();
        String from = from(scope, depth) + where(scope, depth);
        List<String> items = COLUMNS.stream()
                .map(kind -> expression(kind, scope, random.nextInt(3) == 0 ? depth : 0))
                .toList();
        return "select " + pick("", "", "", "distinct ") + named(items) + from;
    }

    private String aggregation(int depth) {
        List<String> scope = new ArrayList<>();
        String from = from(scope, depth) + where(scope, depth);
        List<String> items = new ArrayList<>();
        List<String> keys = new ArrayList<>();
        for (Kind kind : COLUMNS) {
            boolean isKey = random.nextInt(3) == 0;
            items.add(isKey ? column(kind, scope) : aggregate(kind, scope));
            if (isKey) {
                keys.add(items.getLast());
            }
        }
        String having = random.nextInt(4) == 0
                ? " having " + compare(aggregate(Kind.NUMBER, scope), Kind.NUMBER.literal(random))
                : "";
        return "select " + named(items) + from + (keys.isEmpty() ? "" : " group by " + String.join(", ", keys))
                + having;
    }

    private String from(List<String> scope, int depth) {
        StringBuilder from = new StringBuilder(" from ").append(relation(scope, depth));
        for (int joins = random.nextInt(depth + 2); joins > 0; joins--) {
            List<String> left = List.copyOf(scope);
            from.append(pick(" join ", " join ", " left join ", " left join ", " right join ", " full join "))
                    .append(random.nextInt(5) == 0 ? "/* +shuffle */ " : "")
                    .append(relation(scope, depth))
                    .append(" on ")
                    .append(link(left, List.of(scope.getLast())))
                    .append(random.nextInt(3) == 0 ? " and " + predicate(scope, 0) : "");
        }
        return from.toString();
    }

    private String relation(List<String> scope, int depth) {
        String source = depth > 0 && random.nextInt(4) == 0 ? "(" + query(depth - 1) + ")" : pick(tables);
        scope.add("r" + aliases++);
        return source + " " + scope.getLast();
    }

    private String where(List<String> scope, int depth) {
        return random.nextInt(3) == 0 ? "" : " where " + predicate(scope, depth);
    }

    /** A condition between two sets of relations: mostly an equality. */
    private String link(List<String> left, List<String> right) {
        Kind kind = pick(COLUMNS);
        String link = "(" + column(kind, left)
                + pick(" = ", " = ", " = ", " = ", " = ", " is not distinct from ", " < ") + column(kind, right) + ")";
        return random.nextInt(4) == 0 ? "(" + link + pick(" and ", " and ", " or ") + link(left, right) + ")" : link;
    }

    private String predicate(List<String> scope, int depth) {
        Kind kind = pick(COLUMNS);
        String value = expression(kind, scope, random.nextInt(4) == 0 ? depth : 0);
        String not = pick("", "not ");
        return switch (random.nextInt(depth == 0 ? 10 : 15)) {
            case 0, 1 -> "(" + predicate(scope, depth) + pick(" and ", " or ") + predicate(scope, 0) + ")";
            case 2 -> "(not " + predicate(scope, depth) + ")";
            case 3 -> "(" + value + " is " + not + "null)";
            case 4 ->
                "(%s %sin (%s, %s))"
                        .formatted(
                                value,
                                not,
                                kind.literal(random),
                                pick(kind.literal(random), kind.literal(random), "null"));
            case 5 -> "(%s %sbetween %s and %s)".formatted(value, not, kind.literal(random), kind.literal(random));
            case 6 -> "(%s %slike '%s')".formatted(column(Kind.TEXT, scope), not, pick("a%", "%b", "%c%z", "_", "%"));
            case 7, 8 ->
                compare(
                        value,
                        kind == Kind.NUMBER ? pick(Kind.NUMBER, Kind.MONEY).literal(random) : kind.literal(random));
            case 9 -> compare(value, column(kind, scope));
            case 10, 11 -> "(" + not + "exists " + subquery(scope, depth, _ -> "1") + ")";
            case 12, 13 ->
                "(%s %sin %s)"
                        .formatted(
                                value,
                                not,
                                subquery(
                                        scope,
                                        depth,
                                        inner ->
                                                random.nextInt(5) == 0 ? aggregate(kind, inner) : column(kind, inner)));
            default -> compare(value, subquery(scope, depth, inner -> aggregate(kind, inner)));
        };
    }

    private String subquery(List<String> outer, int depth, Function<List<String>, String> item) {
        List<String> inner = new ArrayList<>();
        String from = from(inner, depth - 1);
        boolean correlated = random.nextInt(4) > 0;
        List<String> visible =
                correlated ? Stream.concat(inner.stream(), outer.stream()).toList() : inner;
        String condition = (correlated ? link(inner, outer) : "true")
                + (random.nextBoolean() ? " and " + predicate(visible, depth - 1) : "");
        return "(select " + item.apply(inner) + from + " where " + condition + ")";
    }

    private String expression(Kind kind, List<String> scope, int depth) {
        return switch (random.nextInt(depth == 0 ? 12 : 15)) {
            case 0 -> "coalesce(" + column(kind, scope) + ", " + pick(kind.literal(random), column(kind, scope)) + ")";
            case 1 ->
                switch (kind) {
                    case NUMBER ->
                        "cast(" + column(kind, scope) + pick(" + ", " - ") + pick(column(kind, scope), "1")
                                + " as int)";
                    case MONEY ->
                        "cast(" + column(kind, scope) + " - " + column(Kind.NUMBER, scope) + " as decimal(12, 2))";
                    case TEXT -> "substr(" + column(kind, scope) + ", 1, 1)";
                    case DAY -> kind.literal(random);
                };
            case 2, 12 ->
                "case when %s then %s%s end"
                        .formatted(
                                predicate(scope, depth),
                                column(kind, scope),
                                pick("", " else " + kind.literal(random)));
            case 13, 14 -> subquery(scope, depth, inner -> aggregate(kind, inner));
            default -> column(kind, scope);
        };
    }

    private String aggregate(Kind kind, List<String> scope) {
        String distinct = pick("", "", "distinct ");
        return switch (random.nextInt(kind == Kind.NUMBER ? 5 : kind == Kind.MONEY ? 3 : 2)) {
            case 0 -> "min(" + column(kind, scope) + ")";
            case 1 -> "max(" + column(kind, scope) + ")";
            case 2 -> "sum(" + distinct + column(kind, scope) + ")";
            case 3 -> "count(" + distinct + column(pick(COLUMNS), scope) + ")";
            default -> "count(*)";
        };
    }

    private String column(Kind kind, List<String> scope) {
        return pick(scope) + ".c"
                + pick(IntStream.range(0, COLUMNS.size())
                        .filter(i -> COLUMNS.get(i) == kind)
                        .boxed()
                        .toList());
    }

    private String compare(String left, String right) {
        return "(" + left + pick(" = ", " <> ", " < ", " >= ", " > ") + right + ")";
    }

    private static String named(List<String> items) {
        return IntStream.range(0, items.size())
                .mapToObj(i -> items.get(i) + " as c" + i)
                .collect(joining(", "));
    }

    @SafeVarargs
    private <T> T pick(T... choices) {
        return choices[random.nextInt(choices.length)];
    }

    private <T> T pick(List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }
}
