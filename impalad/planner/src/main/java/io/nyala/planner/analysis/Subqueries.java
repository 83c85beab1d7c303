package io.nyala.planner.analysis;

import io.nyala.metadata.error.Position;
import io.nyala.planner.expression.And;
import io.nyala.planner.expression.Column;
import io.nyala.planner.expression.ColumnAllocator;
import io.nyala.planner.expression.Expr;
import io.nyala.planner.logical.Filter;
import io.nyala.planner.logical.Plan;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;

/**
 * The subqueries that a block's expressions have met. Each stands in its expression as a column, and waits here until
 * a node needs that column, so that it is evaluated as late as it can be. Volatile operands wait with them.
 */
final class Subqueries {
    private final Map<Column, Pending> waiting = new HashMap<>();

    Column add(Pending subquery) {
        waiting.put(subquery.result(), subquery);
        return subquery.result();
    }

    /** The operand in a form that may be written several times: a volatile one becomes a column. */
    Expr repeatable(Expr operand, Position position, ColumnAllocator allocator) {
        return Calls.isVolatile(operand)
                ? add(new Pending.Operand(operand, allocator.allocate("operand", operand.type()), position))
                : operand;
    }

    boolean isEmpty() {
        return waiting.isEmpty();
    }

    boolean occurIn(Expr expression) {
        return !waiting.isEmpty() && expression.readsAnyOf(waiting.keySet());
    }

    /** Whether the expression, or the left operand of an IN in it, reads one of the columns. */
    boolean reads(Expr expression, Set<Column> columns) {
        return anyMatch(expression, part -> part instanceof Column column && columns.contains(column));
    }

    /** Whether the test holds for a part of the expression, or of the left operand of an IN in it. */
    boolean anyMatch(Expr expression, Predicate<Expr> test) {
        return expression.anyMatch(part -> test.test(part)
                || (part instanceof Column column
                        && Optional.ofNullable(waiting.get(column))
                                .flatMap(Pending::needle)
                                .filter(needle -> anyMatch(needle, test))
                                .isPresent()));
    }

    /** Hands out the subqueries that the expressions need, each after those that it needs itself. */
    List<Pending> take(List<Expr> expressions) {
        List<Pending> taken = new ArrayList<>();
        if (!waiting.isEmpty()) {
            expressions.forEach(expression -> take(expression, taken));
        }
        return taken;
    }

    private void take(Expr expression, List<Pending> taken) {
        for (Column column : expression.columns()) {
            Pending subquery = waiting.remove(column);
            if (subquery != null) {
                subquery.needle().ifPresent(needle -> take(needle, taken));
                taken.add(subquery);
            }
        }
    }

    /** The input, with the results of the subqueries that the expressions need. */
    Plan attach(Plan input, List<Expr> expressions) {
        Plan plan = input;
        for (Pending subquery : take(expressions)) {
            plan = subquery.applyTo(plan);
        }
        return plan;
    }

    /** The rows that meet a condition. Its subqueries run only for rows that meet the rest of it. */
    Plan filter(Plan input, Expr condition) {
        List<Expr> conjuncts = And.conjuncts(condition);
        List<Expr> plain =
                conjuncts.stream().filter(conjunct -> !occurIn(conjunct)).toList();
        List<Expr> dependent = conjuncts.stream().filter(this::occurIn).toList();
        return Filter.of(attach(Filter.of(input, plain), dependent), dependent);
    }

    void replaceAll(UnaryOperator<Pending> mapping) {
        waiting.replaceAll((_, subquery) -> mapping.apply(subquery));
    }
}
