package io.nyala.planner.simplify;

import io.nyala.planner.expression.And;
import io.nyala.planner.expression.Calls;
import io.nyala.planner.expression.Expr;
import io.nyala.planner.expression.Or;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** {@code (a AND b) OR (a AND c)} becomes {@code a AND (b OR c)}, so that {@code a} can be a join key. */
final class ExtractCommonConjuncts implements ExprRule {
    @Override
    public Optional<Expr> apply(Expr expression) {
        if (!(expression instanceof Or(List<Expr> terms))) {
            return Optional.empty();
        }
        Set<Expr> common = new LinkedHashSet<>(And.conjuncts(terms.getFirst()));
        terms.forEach(term -> common.retainAll(And.conjuncts(term)));
        common.removeIf(Calls::isVolatile);
        if (common.isEmpty()) {
            return Optional.empty();
        }
        List<Expr> conjuncts = new ArrayList<>(common);
        conjuncts.add(Or.of(terms.stream().map(term -> without(term, common)).toList()));
        return Optional.of(And.of(conjuncts));
    }

    private static Expr without(Expr term, Set<Expr> common) {
        return And.of(And.conjuncts(term).stream()
                .filter(conjunct -> !common.contains(conjunct))
                .toList());
    }
}
