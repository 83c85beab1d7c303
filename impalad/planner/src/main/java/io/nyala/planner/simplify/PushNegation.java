package io.nyala.planner.simplify;

import io.nyala.planner.expression.And;
import io.nyala.planner.expression.Calls;
import io.nyala.planner.expression.Comparison;
import io.nyala.planner.expression.Expr;
import io.nyala.planner.expression.Or;
import java.util.List;
import java.util.Optional;

/** {@code NOT (a < b OR NOT c)} becomes {@code a >= b AND c}. */
final class PushNegation implements ExprRule {
    @Override
    public Optional<Expr> apply(Expr expression) {
        return Calls.negatedOperand(expression).flatMap(PushNegation::negate);
    }

    private static Optional<Expr> negate(Expr operand) {
        return switch (operand) {
            case And(List<Expr> terms) ->
                Optional.of(Or.of(terms.stream().map(Calls::not).toList()));
            case Or(List<Expr> terms) ->
                Optional.of(And.of(terms.stream().map(Calls::not).toList()));
            default ->
                Calls.negatedOperand(operand)
                        .or(() -> Comparison.match(operand)
                                .flatMap(Comparison::negated)
                                .map(Comparison::toExpr));
        };
    }
}
