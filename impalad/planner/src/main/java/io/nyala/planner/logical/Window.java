package io.nyala.planner.logical;

import io.nyala.functions.AnalyticFunction;
import io.nyala.planner.expression.Column;
import io.nyala.planner.expression.Expr;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.function.UnaryOperator;

/**
 * The input's rows, each with the results of analytic functions that share one sort. The rows of a partition come in
 * order, and the partitions in none.
 */
public record Window(Plan input, List<Column> partition, List<SortKey> order, List<WindowCall> calls) implements Plan {
    public Window {
        partition = List.copyOf(new LinkedHashSet<>(partition));
        order = List.copyOf(order);
        calls = List.copyOf(calls);
    }

    /** {@code row_number() OVER (PARTITION BY partition ORDER BY order)}, into a BIGINT column. */
    public static Window rowNumber(Plan input, List<Column> partition, List<SortKey> order, Column result) {
        WindowCall call = new WindowCall(
                AnalyticFunction.ROW_NUMBER.sqlName(),
                List.of(),
                0,
                WindowCall.Skip.NONE,
                order.size(),
                Frame.ALL,
                result);
        return new Window(input, partition, order, List.of(call));
    }

    public Window withCalls(List<WindowCall> newCalls) {
        return new Window(input, partition, order, newCalls);
    }

    public Window withPartition(List<Column> newPartition) {
        return new Window(input, newPartition, order, calls);
    }

    /** This node with other names for the columns that it reads and defines. */
    Window renamed(UnaryOperator<Column> renaming) {
        return new Window(
                input,
                partition.stream().map(renaming).toList(),
                order.stream().map(key -> key.renamed(renaming)).toList(),
                calls.stream().map(call -> call.renamed(renaming)).toList());
    }

    @Override
    public List<Column> outputs() {
        List<Column> outputs = new ArrayList<>(input.outputs());
        calls.forEach(call -> outputs.add(call.result()));
        return outputs;
    }

    @Override
    public List<Plan> inputs() {
        return List.of(input);
    }

    @Override
    public Plan withInputs(List<Plan> inputs) {
        return new Window(inputs.getFirst(), partition, order, calls);
    }

    @Override
    public List<Expr> expressions() {
        List<Expr> expressions = new ArrayList<>(partition);
        order.forEach(key -> expressions.add(key.column()));
        for (WindowCall call : calls) {
            expressions.addAll(call.arguments());
            expressions.addAll(call.frame().columns());
        }
        return expressions;
    }
}
