package io.nyala.planner.simplify;

import io.nyala.planner.expression.Column;
import io.nyala.planner.expression.Expr;
import io.nyala.planner.expression.Literal;
import io.nyala.planner.logical.Plan;
import java.util.List;
import java.util.Optional;

/** Applies the expression rules, from the leaves up, until none fires. */
public final class Simplifier {
    private static final List<ExprRule> RULES = List.of(
            new FoldConstants(),
            new FlattenLogic(),
            new PushNegation(),
            new DropDecidedBranches(),
            new PutLiteralOnRight(),
            new SplitInList(),
            new UnwrapCast(),
            new ExtractCommonConjuncts(),
            new CombineEqualities());

    private static final List<ExprRule> REQUIRED_RULES = List.of(new SplitInList());

    private Simplifier() {}

    public static Expr simplify(Expr expression) {
        return rewrite(expression, RULES);
    }

    public static Plan simplify(Plan plan) {
        return plan.mapInputs(Simplifier::simplify).mapExpressions(Simplifier::simplify);
    }

    /** Makes only those changes without which an executor cannot run the plan's expressions. */
    public static Plan makeExecutable(Plan plan) {
        return plan.mapInputs(Simplifier::makeExecutable)
                .mapExpressions(expression -> rewrite(expression, REQUIRED_RULES));
    }

    private static Expr rewrite(Expr expression, List<ExprRule> rules) {
        if (expression instanceof Column || expression instanceof Literal) {
            return expression;
        }
        Expr current = expression.mapOperands(operand -> rewrite(operand, rules));
        for (ExprRule rule : rules) {
            Optional<Expr> rewritten = rule.apply(current);
            if (rewritten.isPresent()) {
                return rewrite(rewritten.get(), rules);
            }
        }
        return current;
    }
}
