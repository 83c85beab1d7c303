package io.nyala.planner.logical;

import io.nyala.planner.expression.Column;
import io.nyala.planner.expression.Expr;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/**
 * Runs a plan once for each batch of input rows, and puts out each of its rows beside the input row that it is for.
 * The body is no input of this node: it reads nothing but {@link ParentRows}, and its column ids are its own.
 *
 * @param parameters what the body may read of each input row
 * @param results the body's columns: the identity of the input row, and then one for each of {@code added}
 * @param padsInput whether an identity may be NULL, for a row with NULLs in place of an input row
 */
public record Subplan(
        Plan input, List<Expr> parameters, Plan body, List<Column> results, List<Column> added, boolean padsInput)
        implements Plan {
    public Subplan {
        parameters = List.copyOf(parameters);
        results = List.copyOf(results);
        added = List.copyOf(added);
    }

    public Subplan withBody(Plan other) {
        return new Subplan(input, parameters, other, results, added, padsInput);
    }

    public Subplan withAdded(List<Column> others) {
        return new Subplan(input, parameters, body, results, others, padsInput);
    }

    /** The body's column that gives one of the added ones. */
    public Column resultFor(Column column) {
        return results.get(1 + added.indexOf(column));
    }

    @Override
    public List<Column> outputs() {
        return Stream.concat(input.outputs().stream(), added.stream()).toList();
    }

    @Override
    public List<Plan> inputs() {
        return List.of(input);
    }

    @Override
    public Plan withInputs(List<Plan> inputs) {
        return new Subplan(inputs.getFirst(), parameters, body, results, added, padsInput);
    }

    @Override
    public List<Expr> expressions() {
        return parameters;
    }

    @Override
    public Subplan mapExpressions(UnaryOperator<Expr> mapping) {
        return new Subplan(input, parameters.stream().map(mapping).toList(), body, results, added, padsInput);
    }
}
