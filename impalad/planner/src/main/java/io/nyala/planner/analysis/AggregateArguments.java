package io.nyala.planner.analysis;

import io.nyala.functions.aggregate.Aggregates;
import io.nyala.functions.aggregate.BoundAggregate;
import io.nyala.planner.expression.Expr;
import io.nyala.sql.tree.Expression;
import java.util.List;

/** The aggregate function that a call names, and its arguments in the types that the function takes. */
record AggregateArguments(BoundAggregate function, List<Expr> values) {
    static AggregateArguments analyze(Expression.Call call, ExpressionAnalyzer analyzer) {
        if (call.arguments().isEmpty() && (!call.name().equals("count") || call.distinct())) {
            throw Errors.mismatch(call.position(), call.name() + "() needs an argument");
        }
        if (call.name().equals("count") && call.distinct() && call.arguments().size() > 1) {
            throw Errors.unsupported(call.position(), "count(DISTINCT …) of several expressions");
        }
        List<Expr> given = analyzer.analyze(call.arguments());
        BoundAggregate function = Errors.at(call.position(), () -> Aggregates.bind(call.name(), Calls.types(given)));
        return new AggregateArguments(function, Casts.implicit(given, function.argumentTypes(), call.position()));
    }
}
