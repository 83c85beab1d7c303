package io.nyala.planner.rule;

import io.nyala.planner.expression.Calls;
import io.nyala.planner.expression.Column;
import io.nyala.planner.expression.ColumnAllocator;
import io.nyala.planner.expression.Expr;
import io.nyala.planner.expression.ExprText;
import io.nyala.planner.logical.Assignment;
import io.nyala.planner.logical.Plan;
import io.nyala.planner.logical.Project;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Gathers expressions that a node wants as columns, and adds the projection that computes each of them once. */
public final class Precomputation {
    private final ColumnAllocator allocator;
    private final Map<Expr, Column> columns = new HashMap<>();
    private final List<Assignment> assignments = new ArrayList<>();

    public Precomputation(ColumnAllocator allocator) {
        this.allocator = allocator;
    }

    public Column columnFor(Expr expression) {
        if (expression instanceof Column column) {
            return column;
        }
        return Calls.isVolatile(expression) ? assign(expression) : columns.computeIfAbsent(expression, this::assign);
    }

    private Column assign(Expr expression) {
        Column column = allocator.allocate(ExprText.nameOf(expression), expression.type());
        assignments.add(new Assignment(column, expression));
        return column;
    }

    public boolean isEmpty() {
        return assignments.isEmpty();
    }

    public Plan addTo(Plan input) {
        return Project.extend(input, assignments);
    }
}
