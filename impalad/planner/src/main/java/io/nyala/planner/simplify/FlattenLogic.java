package io.nyala.planner.simplify;

import io.nyala.planner.expression.And;
import io.nyala.planner.expression.Calls;
import io.nyala.planner.expression.Expr;
import io.nyala.planner.expression.Literal;
import io.nyala.planner.expression.Or;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;

/** {@code a AND (b AND TRUE) AND a} becomes {@code a AND b}, and {@code a AND FALSE} FALSE. Likewise for OR. */
final class FlattenLogic implements ExprRule {
    @Override
    public Optional<Expr> apply(Expr expression) {
        return switch (expression) {
            case And _ -> flatten(expression, And.conjuncts(expression), Literal.FALSE, And::of);
            case Or _ -> flatten(expression, Or.disjuncts(expression), Literal.TRUE, Or::of);
            default -> Optional.empty();
        };
    }

    private static Optional<Expr> flatten(
            Expr original, List<Expr> terms, Literal decisive, Function<List<Expr>, Expr> combine) {
        if (terms.contains(decisive)) {
            return Optional.of(decisive);
        }
        Set<Expr> seen = new HashSet<>();
        List<Expr> kept = new ArrayList<>();
        for (Expr term : terms) {
            if (seen.add(term) || Calls.isVolatile(term)) {
                kept.add(term);
            }
        }
        return kept.size() > 1 && kept.equals(original.operands())
                ? Optional.empty()
                : Optional.of(combine.apply(kept));
    }
}
