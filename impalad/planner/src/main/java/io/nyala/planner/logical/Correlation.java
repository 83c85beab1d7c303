package io.nyala.planner.logical;

import io.nyala.planner.expression.Column;
import io.nyala.planner.expression.Expr;
import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** Finds where a subquery reads columns of the queries around it. */
public final class Correlation {
    private Correlation() {}

    /** The columns that a plan reads and does not define. */
    public static Set<Column> outerColumns(Plan plan) {
        Set<Column> read = new LinkedHashSet<>();
        List<Plan> nodes = plan.nodes();
        nodes.forEach(node -> node.expressions().forEach(expression -> expression.addColumnsTo(read)));
        nodes.forEach(node -> node.outputs().forEach(read::remove));
        return read;
    }

    /** Whether any node of the plan reads one of the columns. */
    public static boolean reads(Plan plan, Collection<Column> columns) {
        return plan.anyMatch(node -> reads(node.expressions(), columns));
    }

    public static boolean reads(List<Expr> expressions, Collection<Column> columns) {
        return expressions.stream().anyMatch(expression -> expression.readsAnyOf(columns));
    }
}
