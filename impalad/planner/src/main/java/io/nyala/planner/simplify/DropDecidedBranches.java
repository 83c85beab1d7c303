package io.nyala.planner.simplify;

import io.nyala.planner.expression.Case;
import io.nyala.planner.expression.Coalesce;
import io.nyala.planner.expression.Expr;
import io.nyala.planner.expression.Literal;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** A CASE loses the branches that constant conditions rule out, and a COALESCE those that constants do. */
final class DropDecidedBranches implements ExprRule {
    @Override
    public Optional<Expr> apply(Expr expression) {
        return switch (expression) {
            case Case choice
            when choice.conditions().stream().anyMatch(Literal.class::isInstance) -> Optional.of(prune(choice));
            case Coalesce(List<Expr> operands) -> prune(operands);
            default -> Optional.empty();
        };
    }

    private static Expr prune(Case choice) {
        List<Expr> conditions = new ArrayList<>();
        List<Expr> results = new ArrayList<>();
        Expr otherwise = choice.otherwise();
        for (int i = 0; i < choice.conditions().size(); i++) {
            Expr condition = choice.conditions().get(i);
            if (condition.equals(Literal.TRUE)) {
                otherwise = choice.results().get(i);
                break;
            }
            if (!(condition instanceof Literal)) {
                conditions.add(condition);
                results.add(choice.results().get(i));
            }
        }
        return conditions.isEmpty() ? otherwise : new Case(conditions, results, otherwise);
    }

    private static Optional<Expr> prune(List<Expr> operands) {
        List<Expr> kept = new ArrayList<>();
        for (Expr operand : operands) {
            if (operand instanceof Literal literal && literal.isNull()) {
                continue;
            }
            kept.add(operand);
            if (operand instanceof Literal) {
                break;
            }
        }
        if (kept.size() <= 1) {
            return Optional.of(kept.isEmpty() ? operands.getFirst() : kept.getFirst());
        }
        return kept.size() < operands.size() ? Optional.of(new Coalesce(kept)) : Optional.empty();
    }
}
