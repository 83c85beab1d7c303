package io.nyala.planner.analysis;

import io.nyala.functions.aggregate.Aggregates;
import io.nyala.functions.aggregate.BoundAggregate;
import io.nyala.metadata.error.NyalaException;
import io.nyala.metadata.error.Position;
import io.nyala.planner.expression.Column;
import io.nyala.planner.expression.Expr;
import io.nyala.planner.expression.Literal;
import io.nyala.planner.logical.Aggregate;
import io.nyala.planner.logical.AggregateCall;
import io.nyala.planner.logical.Apply;
import io.nyala.planner.logical.Plan;
import io.nyala.sql.tree.Expression;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Collects the keys and aggregates of one SELECT, and then restates its expressions over the groups. Expressions are
 * matched after analysis, so {@code t.a + 1} is the key {@code (A+1)}.
 */
final class Grouping {
    private record Signature(String function, List<Expr> arguments, boolean distinct) {}

    private final Block block;
    private final Map<Signature, AggregateCall> calls = new LinkedHashMap<>();
    private final Set<Column> results = new HashSet<>();
    private final Set<Expr> keys = new LinkedHashSet<>();
    private final Map<Expr, Column> keyColumns = new LinkedHashMap<>();

    /** The input's columns that are no keys. Without grouping there are none. */
    private final Set<Column> lost = new HashSet<>();

    Grouping(Block block) {
        this.block = block;
    }

    boolean isNeeded() {
        return !keys.isEmpty() || !calls.isEmpty();
    }

    void addKey(Expr key, Position position) {
        if (block.subqueries().reads(key, results)) {
            throw Errors.invalid(position, "GROUP BY cannot use an item that has an aggregate");
        }
        keys.add(key);
    }

    /** The column that holds an aggregate's result. */
    Expr aggregate(Expression.Call call) {
        List<Expr> given = arguments(call);
        BoundAggregate function = Errors.at(call.position(), () -> Aggregates.bind(call.name(), Calls.types(given)));
        List<Expr> arguments = Casts.implicit(given, function.argumentTypes(), call.position());
        return calls.computeIfAbsent(new Signature(function.name(), arguments, call.distinct()), _ -> {
                    Column result = block.environment().columns().allocate(Labels.of(call), function.resultType());
                    results.add(result);
                    return new AggregateCall(function.name(), arguments, call.distinct(), result);
                })
                .result();
    }

    private List<Expr> arguments(Expression.Call call) {
        if (call.arguments().isEmpty() && !call.star()) {
            throw Errors.mismatch(call.position(), call.name() + "() needs an argument");
        }
        if (call.name().equals("count") && call.distinct() && call.arguments().size() > 1) {
            throw Errors.unsupported(call.position(), "count(DISTINCT …) of several expressions");
        }
        int mark = block.scope().mark();
        int outerMark = block.scope().outerMark();
        List<Expr> arguments =
                block.scalars("the argument of another aggregate").analyze(call.arguments());
        if (block.scope().mark() == mark && block.scope().outerMark() > outerMark) {
            // By the standard, such an aggregate belongs to the outer query.
            throw Errors.unsupported(call.position(), "an aggregate over only the columns of an outer query");
        }
        block.scope().forgetSince(mark);
        return arguments;
    }

    /** Groups the input. From here on, {@link #rewrite} refuses the columns that grouping loses. */
    Plan apply(Plan input) {
        List<Expr> operands = new ArrayList<>(keys);
        calls.values().forEach(call -> operands.addAll(call.arguments()));
        Plan withSubqueries = block.subqueries().attach(input, operands);
        Projection projection =
                new Projection(withSubqueries, block.environment().columns());
        keys.forEach(key -> keyColumns.put(key, projection.add(key, "key")));
        lost.addAll(withSubqueries.outputs());
        keyColumns.values().forEach(lost::remove);
        block.subqueries().replaceAll(this::rewrite);
        return new Aggregate(projection.extended(), List.copyOf(keyColumns.values()), List.copyOf(calls.values()));
    }

    Expr rewrite(Term term) {
        if (keyColumns.isEmpty() && lost.isEmpty()) {
            return term.value();
        }
        Expr rewritten = replace(term.value(), keyColumns);
        if (block.subqueries().reads(rewritten, lost)) {
            throw term.uses().stream()
                    .filter(use ->
                            lost.contains(use.column()) && block.subqueries().reads(rewritten, Set.of(use.column())))
                    .findFirst()
                    .map(Grouping::notGrouped)
                    .orElseGet(() ->
                            Errors.invalid(term.position(), "the expression must be in GROUP BY or in an aggregate"));
        }
        return rewritten;
    }

    private Subqueries.Pending rewrite(Subqueries.Pending subquery) {
        for (Scope.Use use : subquery.correlation()) {
            if (lost.contains(use.column())) {
                throw notGrouped(use);
            }
        }
        Apply.Form form = subquery.form() instanceof Apply.In(Expr needle, Column value)
                ? new Apply.In(replace(needle, keyColumns), value)
                : subquery.form();
        return new Subqueries.Pending(
                subquery.plan(), form, subquery.result(), subquery.correlation(), subquery.position());
    }

    /** Replaces the largest parts that a column holds. Literals stay, since some functions need to see them. */
    static Expr replace(Expr expression, Map<Expr, Column> columns) {
        Column column = expression instanceof Literal ? null : columns.get(expression);
        return column != null ? column : expression.mapOperands(operand -> replace(operand, columns));
    }

    private static NyalaException notGrouped(Scope.Use use) {
        return Errors.invalid(use.position(), "the column `" + use.name() + "` must be in GROUP BY or in an aggregate");
    }
}
