package io.nyala.planner.logical;

import io.nyala.planner.expression.Column;
import io.nyala.planner.expression.Expr;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.function.UnaryOperator;

/**
 * One row for each group of rows with equal keys, or exactly one row if there are no keys.
 *
 * @param keys distinct columns of the input, which come out under their own ids
 */
public record Aggregate(Plan input, List<Column> keys, List<AggregateCall> calls, Step step) implements Plan {
    /** Only the last rewrite and distribution split an aggregation in steps. */
    public enum Step {
        SINGLE,
        PARTIAL,
        /** From states to fewer states. */
        INTERMEDIATE,
        FINAL
    }

    public Aggregate {
        keys = List.copyOf(new LinkedHashSet<>(keys));
        calls = List.copyOf(calls);
    }

    public Aggregate(Plan input, List<Column> keys, List<AggregateCall> calls) {
        this(input, keys, calls, Step.SINGLE);
    }

    /** Whether all rows, or none, make one group. */
    public boolean isGlobal() {
        return keys.isEmpty();
    }

    @Override
    public List<Column> outputs() {
        List<Column> outputs = new ArrayList<>(keys);
        calls.forEach(call -> outputs.addAll(call.outputs()));
        return outputs;
    }

    @Override
    public List<Plan> inputs() {
        return List.of(input);
    }

    @Override
    public Plan withInputs(List<Plan> inputs) {
        return new Aggregate(inputs.getFirst(), keys, calls, step);
    }

    @Override
    public List<Expr> expressions() {
        List<Expr> expressions = new ArrayList<>(keys);
        calls.forEach(call -> expressions.addAll(call.arguments()));
        return expressions;
    }

    @Override
    public Aggregate mapExpressions(UnaryOperator<Expr> mapping) {
        List<AggregateCall> mapped = calls.stream()
                .map(call -> call.withArguments(
                        call.arguments().stream().map(mapping).toList()))
                .toList();
        return new Aggregate(input, keys, mapped, step);
    }
}
