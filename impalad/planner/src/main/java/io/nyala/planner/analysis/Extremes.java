package io.nyala.planner.analysis;

import io.nyala.metadata.error.Position;
import io.nyala.planner.expression.Expr;
import io.nyala.sql.tree.Expression;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Lowers {@code least} and {@code greatest} of any number of arguments to a balanced tree of calls on two. */
final class Extremes {
    private static final Set<String> NAMES = Set.of("least", "greatest");

    private Extremes() {}

    /** Nothing for any other call. */
    static Optional<Expr> function(Expression.Call call, ExpressionAnalyzer analyzer) {
        if (!NAMES.contains(call.name()) || call.arguments().isEmpty()) {
            return Optional.empty();
        }
        Position position = call.position();
        List<Expr> values = Casts.unifyArguments(analyzer.analyze(call.arguments()), call.name() + "()", position);
        // A call on two refuses a type without an order, and converts a lone argument as it would any other.
        Expr pair = Calls.call(call.name(), position, values.getFirst(), values.getFirst());
        if (values.size() == 1) {
            return Optional.of(pair.operands().getFirst());
        }
        return Optional.of(
                pair.type().isFloatingPoint()
                        ? Calls.call(call.name(), position, values)
                        : tree(call.name(), values, position));
    }

    private static Expr tree(String name, List<Expr> values, Position position) {
        int middle = values.size() / 2;
        return middle == 0
                ? values.getFirst()
                : Calls.call(
                        name,
                        position,
                        tree(name, values.subList(0, middle), position),
                        tree(name, values.subList(middle, values.size()), position));
    }
}
