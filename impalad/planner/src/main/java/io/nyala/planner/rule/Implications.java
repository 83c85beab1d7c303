package io.nyala.planner.rule;

import io.nyala.planner.expression.Column;
import io.nyala.planner.expression.Expr;
import io.nyala.planner.logical.Join;
import io.nyala.planner.logical.JoinKeys;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Conjuncts that each side of a join can be filtered by, because they hold for an equal key of the other side. */
record Implications(List<Expr> left, List<Expr> right) {
    static Implications across(Join join, Collection<Expr> trueOfLeft, Collection<Expr> trueOfRight) {
        Implications implied = new Implications(new ArrayList<>(), new ArrayList<>());
        if ((trueOfLeft.isEmpty() && trueOfRight.isEmpty()) || join.kind().isNullAware()) {
            return implied;
        }
        for (JoinKeys.EqualColumns key : JoinKeys.of(join).equalColumns()) {
            if (!join.kind().keepsUnmatchedLeft()) {
                implied.left.addAll(transfer(trueOfRight, key.right(), key.left()));
            }
            if (!join.kind().keepsUnmatchedRight()) {
                implied.right.addAll(transfer(trueOfLeft, key.left(), key.right()));
            }
        }
        return implied;
    }

    /** The conjuncts on one column alone, restated for another. */
    static List<Expr> transfer(Collection<Expr> conjuncts, Column from, Column to) {
        return conjuncts.stream()
                .filter(conjunct -> conjunct.columns().equals(Set.of(from)))
                .map(conjunct -> conjunct.substitute(Map.of(from, to)))
                .toList();
    }
}
