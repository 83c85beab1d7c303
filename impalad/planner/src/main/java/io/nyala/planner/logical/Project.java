package io.nyala.planner.logical;

import io.nyala.planner.expression.Column;
import io.nyala.planner.expression.Expr;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** Computes each output from the input's columns. Only the assigned columns come out, each once. */
public record Project(Plan input, List<Assignment> assignments) implements Plan {
    public Project {
        assignments = List.copyOf(assignments);
    }

    /** All of the input's columns, and some more. */
    public static Plan extend(Plan input, List<Assignment> additions) {
        if (additions.isEmpty()) {
            return input;
        }
        Stream<Assignment> kept = input.outputs().stream().map(Assignment::passThrough);
        return new Project(input, Stream.concat(kept, additions.stream()).toList());
    }

    /** Only these of the input's columns. */
    public static Project keep(Plan input, Collection<Column> columns) {
        return new Project(
                input, columns.stream().distinct().map(Assignment::passThrough).toList());
    }

    /** What each output is in terms of the input. */
    public Map<Column, Expr> definitions() {
        Map<Column, Expr> definitions = new HashMap<>();
        assignments.forEach(assignment -> definitions.put(assignment.column(), assignment.value()));
        return definitions;
    }

    @Override
    public List<Column> outputs() {
        return assignments.stream().map(Assignment::column).toList();
    }

    @Override
    public List<Plan> inputs() {
        return List.of(input);
    }

    @Override
    public Plan withInputs(List<Plan> inputs) {
        return new Project(inputs.getFirst(), assignments);
    }

    @Override
    public List<Expr> expressions() {
        return assignments.stream().map(Assignment::value).toList();
    }

    @Override
    public Plan mapExpressions(UnaryOperator<Expr> mapping) {
        return new Project(
                input,
                assignments.stream()
                        .map(assignment -> new Assignment(assignment.column(), mapping.apply(assignment.value())))
                        .toList());
    }
}
