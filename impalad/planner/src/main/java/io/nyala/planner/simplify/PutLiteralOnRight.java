package io.nyala.planner.simplify;

import io.nyala.planner.expression.Comparison;
import io.nyala.planner.expression.Expr;
import io.nyala.planner.expression.Literal;
import java.util.Optional;

/** {@code 5 < x} becomes {@code x > 5}. */
final class PutLiteralOnRight implements ExprRule {
    @Override
    public Optional<Expr> apply(Expr expression) {
        return Comparison.match(expression)
                .filter(comparison -> comparison.left() instanceof Literal && !(comparison.right() instanceof Literal))
                .map(comparison -> comparison.mirrored().toExpr());
    }
}
