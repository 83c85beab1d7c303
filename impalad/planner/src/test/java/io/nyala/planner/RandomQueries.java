package io.nyala.planner;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Writes queries with joins, groups and nested correlated subqueries. Every relation has the columns a, b and c. */
final class RandomQueries {
    static final List<String> TABLES = List.of("t0", "t1", "t2", "t3");
    static final List<String> COLUMNS = List.of("a", "b", "c");

    private final Random random;
    private int aliases;

    RandomQueries(Random random) {
        this.random = random;
    }

    /** The relations that an expression may read: those of its own block, and those around it. */
    private record Scope(List<String> own, List<String> outer, int depth) {
        List<String> visible() {
            return Stream.concat(own.stream(), outer.stream()).toList();
        }

        Scope withoutSubqueries() {
            return new Scope(own, outer, 0);
        }
    }

    /** The FROM and WHERE clauses of a block. */
    private record Source(String text, Scope scope) {}

    String query() {
        return relation(List.of(), 2);
    }

    private String relation(List<String> outer, int depth) {
        Source source = source(outer, depth);
        Scope scope = source.scope();
        String first = column(scope.own());
        String second = column(scope.own());
        String plain = "select %s a, %s b, %s c %s".formatted(first, value(scope), value(scope), source.text());
        return switch (random.nextInt(10)) {
            case 0, 1 ->
                "select %s a, %s b, %s c %s group by %s"
                        .formatted(first, aggregate(scope), aggregate(scope), source.text(), first);
            case 2 ->
                "select %s a, %s b, %s c %s group by 1, 2".formatted(first, second, aggregate(scope), source.text());
            case 3 ->
                "select %s a, %s b, %s c %s"
                        .formatted(aggregate(scope), aggregate(scope), aggregate(scope), source.text());
            case 4 -> plain + pick(" union all ", " union ") + "select a, b, c from " + pick(TABLES);
            case 5 -> plain + " union all select 1, 2, null";
            case 6 ->
                outer.isEmpty()
                        ? plain + " order by 1, 2 desc nulls last, 3 limit 4 offset " + random.nextInt(2)
                        : plain;
            default -> plain;
        };
    }

    private Source source(List<String> outer, int depth) {
        List<String> own = new ArrayList<>();
        StringBuilder text = new StringBuilder("from " + table(own, outer, depth));
        for (int joins = random.nextInt(depth + 2); joins > 0; joins--) {
            String left = column(own);
            String kind = outer.isEmpty() ? pick("", "", "", "left", "left", "right", "full") : pick("", "", "left");
            text.append(" %s join %s".formatted(kind, table(own, List.of(), depth)));
            text.append(" on %s %s %s"
                    .formatted(
                            left,
                            pick("=", "=", "=", "=", "<", "is not distinct from"),
                            column(List.of(own.getLast()))));
            text.append(random.nextInt(3) == 0 ? " and " + predicate(new Scope(own, List.of(), 0)) : "");
        }
        Scope scope = new Scope(own, outer, depth);
        List<String> conjuncts = new ArrayList<>();
        if (!outer.isEmpty() && random.nextInt(4) > 0) {
            conjuncts.add(column(own) + pick(" = ", " = ", " = ", " > ") + column(outer));
        }
        IntStream.range(0, random.nextInt(3)).forEach(_ -> conjuncts.add(predicate(scope)));
        return new Source(text + (conjuncts.isEmpty() ? "" : " where " + String.join(" and ", conjuncts)), scope);
    }

    private String table(List<String> own, List<String> outer, int depth) {
        own.add("r" + aliases++);
        return (depth > 0 && random.nextInt(4) == 0 ? "(" + relation(outer, depth - 1) + ")" : pick(TABLES)) + " "
                + own.getLast();
    }

    private String predicate(Scope scope) {
        String column = column(scope.own());
        Scope flat = scope.withoutSubqueries();
        return switch (random.nextInt(scope.depth() > 0 ? 12 : 7)) {
            case 0, 1 -> bound(scope);
            case 2 -> column + operator() + value(scope);
            case 3 -> column + pick(" is null", " is not null", " in (0, 1, 2)", " not in (1, 3)", " in (2, null)");
            case 4 -> "(%s or %s)".formatted(predicate(scope), predicate(flat));
            case 5 ->
                "(%1$s and %2$s or %1$s and %3$s or %4$s and %2$s)"
                        .formatted(bound(scope), bound(scope), bound(scope), predicate(flat));
            case 6 -> "not (" + predicate(scope) + ")";
            case 7, 8 -> pick("", "not ") + "exists (" + relation(around(scope), scope.depth() - 1) + ")";
            case 9, 10 ->
                pick(column, value(flat))
                        + pick(" in ", " not in ")
                        + subquery(scope, inner -> value(inner.withoutSubqueries()));
            default -> column + operator() + subquery(scope, this::aggregate);
        };
    }

    private String bound(Scope scope) {
        return column(scope.own()) + operator() + pick("0", "1", "2", "1.5", "3000000000");
    }

    private String value(Scope scope) {
        String column = column(scope.visible());
        return switch (random.nextInt(scope.depth() > 0 ? 11 : 9)) {
            case 0 -> column + " + 1";
            case 1 -> "coalesce(" + column + ", 1)";
            case 2 -> "1 + 1";
            case 3 -> "case when %1$s then 1 when not (%1$s) then 0 end".formatted(predicate(scope));
            case 9 -> subquery(scope, inner -> aggregate(inner) + pick("", " + 1"));
            case 10 ->
                subquery(scope, inner -> random.nextInt(3) == 0 ? "distinct " + column(inner.own()) : aggregate(inner));
            default -> column;
        };
    }

    private String subquery(Scope scope, Function<Scope, String> item) {
        Source source = source(around(scope), scope.depth() - 1);
        String select = item.apply(source.scope());
        String having = select.startsWith("count") && random.nextInt(3) == 0 ? " having count(*) < 2" : "";
        return "(select " + select + " " + source.text() + having + ")";
    }

    private List<String> around(Scope scope) {
        return random.nextInt(4) == 0 ? List.of() : scope.visible();
    }

    private String aggregate(Scope scope) {
        return random.nextInt(5) == 0
                ? "count(*)"
                : pick("count(", "count(distinct ", "sum(", "sum(distinct ", "min(", "max(") + column(scope.own())
                        + ")";
    }

    private String operator() {
        return pick(" = ", " != ", " < ", " <= ", " > ", " >= ");
    }

    private String column(List<String> relations) {
        return pick(relations) + "." + pick(COLUMNS);
    }

    private String pick(String... choices) {
        return pick(List.of(choices));
    }

    private String pick(List<String> choices) {
        return choices.get(random.nextInt(choices.size()));
    }
}
