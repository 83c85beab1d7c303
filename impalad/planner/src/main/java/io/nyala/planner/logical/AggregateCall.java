package io.nyala.planner.logical;

import io.nyala.metadata.type.SqlType;
import io.nyala.planner.expression.Column;
import io.nyala.planner.expression.Expr;
import java.util.List;

/**
 * One aggregate function of an {@link Aggregate}.
 *
 * @param argumentTypes the types of the arguments as the query has them, in every step
 * @param arguments in the FINAL step, the state columns
 * @param outputs the result; in the PARTIAL step, the state columns
 */
public record AggregateCall(
        String function, List<SqlType> argumentTypes, List<Expr> arguments, boolean distinct, List<Column> outputs) {
    public AggregateCall {
        argumentTypes = List.copyOf(argumentTypes);
        arguments = List.copyOf(arguments);
        outputs = List.copyOf(outputs);
    }

    /** A call whose arguments have been cast to the types that the function takes. */
    public AggregateCall(String function, List<Expr> arguments, boolean distinct, Column result) {
        this(function, arguments.stream().map(Expr::type).toList(), arguments, distinct, List.of(result));
    }

    public Column result() {
        return outputs.getFirst();
    }

    public AggregateCall withArguments(List<? extends Expr> newArguments) {
        return new AggregateCall(function, argumentTypes, List.copyOf(newArguments), distinct, outputs);
    }

    public AggregateCall withOutputs(List<Column> newOutputs) {
        return new AggregateCall(function, argumentTypes, arguments, distinct, newOutputs);
    }
}
