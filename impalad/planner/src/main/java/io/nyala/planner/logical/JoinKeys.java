package io.nyala.planner.logical;

import io.nyala.planner.expression.Calls;
import io.nyala.planner.expression.Column;
import io.nyala.planner.expression.Comparison;
import io.nyala.planner.expression.Expr;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** A join's conditions, split into the equalities that a hash table can serve and the rest. */
public record JoinKeys(List<Key> keys, List<Expr> residual) {
    /** An equality of an expression over the left side and one over the right. */
    public record Key(Expr left, Expr right, boolean nullSafe) {
        public Expr toExpr() {
            return nullSafe ? Comparison.notDistinct(left, right) : Comparison.equal(left, right);
        }
    }

    /** Two columns that are equal, and not NULL, in every matching pair of rows. */
    public record EqualColumns(Column left, Column right) {}

    public static JoinKeys of(Join join) {
        return of(join.conditions(), join.left().outputSet(), join.right().outputSet());
    }

    public static JoinKeys of(List<Expr> conditions, Set<Column> left, Set<Column> right) {
        List<Key> keys = new ArrayList<>();
        List<Expr> residual = new ArrayList<>();
        for (Expr condition : conditions) {
            Comparison.match(condition)
                    .flatMap(comparison ->
                            asKey(comparison, left, right).or(() -> asKey(comparison.mirrored(), left, right)))
                    .ifPresentOrElse(keys::add, () -> residual.add(condition));
        }
        return new JoinKeys(keys, residual);
    }

    private static Optional<Key> asKey(Comparison comparison, Set<Column> left, Set<Column> right) {
        boolean nullSafe = comparison.operator() == Comparison.Operator.NOT_DISTINCT;
        boolean isKey = (nullSafe || comparison.operator() == Comparison.Operator.EQUAL)
                && isOver(comparison.left(), left)
                && isOver(comparison.right(), right);
        return isKey ? Optional.of(new Key(comparison.left(), comparison.right(), nullSafe)) : Optional.empty();
    }

    private static boolean isOver(Expr operand, Set<Column> side) {
        return operand.readsAnyOf(side) && operand.readsOnly(side) && !Calls.isVolatile(operand);
    }

    /** The keys whose columns can stand in for each other. Floating-point ones cannot: 0.0 equals -0.0. */
    public List<EqualColumns> equalColumns() {
        List<EqualColumns> pairs = new ArrayList<>();
        for (Key key : keys) {
            if (key instanceof Key(Column left, Column right, boolean nullSafe)
                    && !nullSafe
                    && !left.type().isFloatingPoint()) {
                pairs.add(new EqualColumns(left, right));
            }
        }
        return pairs;
    }
}
