package io.nyala.planner.simplify;

import io.nyala.planner.expression.Comparison;
import io.nyala.planner.expression.Expr;
import io.nyala.planner.expression.InList;
import io.nyala.planner.expression.Literal;
import io.nyala.planner.expression.Or;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** {@code x IN (1, 2, y)} becomes {@code x IN (1, 2) OR x = y}, and {@code x IN (1)} becomes {@code x = 1}. */
final class SplitInList implements ExprRule {
    @Override
    public Optional<Expr> apply(Expr expression) {
        if (!(expression instanceof InList(Expr value, List<Expr> items))
                || (items.size() > 1 && items.stream().allMatch(Literal.class::isInstance))) {
            return Optional.empty();
        }
        List<Expr> literals = items.stream().filter(Literal.class::isInstance).toList();
        List<Expr> terms = new ArrayList<>();
        if (literals.size() > 1) {
            terms.add(new InList(value, literals));
        }
        items.stream()
                .filter(item -> literals.size() == 1 || !(item instanceof Literal))
                .forEach(item -> terms.add(Comparison.equal(value, item)));
        return Optional.of(Or.of(terms));
    }
}
