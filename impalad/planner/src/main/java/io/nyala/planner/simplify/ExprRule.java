package io.nyala.planner.simplify;

import io.nyala.planner.expression.Expr;
import java.util.Optional;

/** One rewrite of an expression whose operands are simple already. */
interface ExprRule {
    /** The rewritten expression, or nothing if the rule does not apply. */
    Optional<Expr> apply(Expr expression);
}
