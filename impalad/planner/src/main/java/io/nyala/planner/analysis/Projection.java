package io.nyala.planner.analysis;

import io.nyala.planner.expression.Column;
import io.nyala.planner.expression.ColumnAllocator;
import io.nyala.planner.expression.Expr;
import io.nyala.planner.logical.Assignment;
import io.nyala.planner.logical.Plan;
import io.nyala.planner.logical.Project;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Gives expressions a column each, for the nodes that take only columns, and computes those that the input lacks. */
final class Projection {
    private final Plan input;
    private final ColumnAllocator allocator;
    private final Set<Column> available;
    private final Map<Expr, Column> computed = new HashMap<>();
    private final IdentityHashMap<Expr, Column> computedVolatile = new IdentityHashMap<>();
    private final Map<Column, Assignment> assignments = new LinkedHashMap<>();

    Projection(Plan input, ColumnAllocator allocator) {
        this.input = input;
        this.allocator = allocator;
        this.available = input.outputSet();
    }

    /**
     * Equal expressions share a column, but two calls of {@code rand()} do not: a volatile expression shares only with
     * an alias of itself. A column of an outer query is copied.
     */
    Column add(Expr value, String name) {
        Column column = value instanceof Column own && available.contains(own)
                ? own
                : (Calls.isVolatile(value) ? computedVolatile : computed)
                        .computeIfAbsent(value, _ -> allocator.allocate(name, value.type()));
        assignments.putIfAbsent(column, new Assignment(column, value));
        return column;
    }

    /** A plan that puts out only the added columns. */
    Plan only() {
        return new Project(input, List.copyOf(assignments.values()));
    }

    /** A plan that puts out the input's columns too. */
    Plan extended() {
        return Project.extend(
                input,
                assignments.values().stream()
                        .filter(added -> !added.isPassThrough())
                        .toList());
    }
}
