package io.nyala.planner.simplify;

import io.nyala.metadata.error.NyalaException;
import io.nyala.planner.expression.Call;
import io.nyala.planner.expression.Calls;
import io.nyala.planner.expression.Comparison;
import io.nyala.planner.expression.Expr;
import io.nyala.planner.expression.InList;
import io.nyala.planner.expression.IsNull;
import io.nyala.planner.expression.Literal;
import io.nyala.planner.expression.Or;
import java.util.List;
import java.util.Optional;

/** {@code 1 + 2} becomes {@code 3}. A call that fails or warns is left alone, since no row may ever reach it. */
final class FoldConstants implements ExprRule {
    @Override
    public Optional<Expr> apply(Expr expression) {
        return switch (expression) {
            case Call call -> fold(call);
            case IsNull(Literal literal) -> Optional.of(Literal.of(literal.isNull()));
            case InList(Literal value, List<Expr> items) when areLiterals(items) -> Optional.of(fold(value, items));
            default -> Optional.empty();
        };
    }

    private static Optional<Expr> fold(Call call) {
        if (call.arguments().stream().anyMatch(FoldConstants::isNull) && Calls.isStrict(call)) {
            return Optional.of(Literal.nullOf(call.type()));
        }
        if (!areLiterals(call.arguments()) || Calls.isVolatile(call)) {
            return Optional.empty();
        }
        try {
            return Optional.of(Calls.evaluate(call));
        } catch (NyalaException _) {
            return Optional.empty();
        }
    }

    private static Expr fold(Literal value, List<Expr> items) {
        return Or.of(items.stream().map(item -> Comparison.equal(value, item)).toList());
    }

    private static boolean areLiterals(List<Expr> expressions) {
        return expressions.stream().allMatch(Literal.class::isInstance);
    }

    private static boolean isNull(Expr expression) {
        return expression instanceof Literal literal && literal.isNull();
    }
}
