package io.nyala.planner.joinorder;

import io.nyala.planner.expression.And;
import io.nyala.planner.expression.Calls;
import io.nyala.planner.expression.Column;
import io.nyala.planner.expression.Expr;
import io.nyala.planner.logical.Filter;
import io.nyala.planner.logical.Join;
import io.nyala.planner.logical.JoinKind;
import io.nyala.planner.logical.Plan;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.UnaryOperator;

/**
 * A tree of joins taken apart into its relations and the predicates over them. A set of relations is a bit mask of
 * their positions.
 *
 * <p>Inner joins vanish into predicates. The right side of a left outer, semi, anti or mark join becomes a dependent
 * relation, which keeps that join and can be attached to any set that has the columns which its conditions read.
 */
final class Region {
    /**
     * An input of the region.
     *
     * @param attachment the join of a dependent relation
     * @param required the relations that must be joined before a dependent one
     */
    record Relation(Plan plan, Optional<Join> attachment, long required) {}

    /** A condition that can be tested once these relations are joined. */
    record Restriction(Expr condition, long relations) {}

    private final List<Relation> relations = new ArrayList<>();
    private final List<Restriction> restrictions = new ArrayList<>();
    private final Map<Column, Integer> owners = new HashMap<>();
    private final UnaryOperator<Plan> orderInput;
    private int joins;

    private Region(UnaryOperator<Plan> orderInput) {
        this.orderInput = orderInput;
    }

    static Region of(Plan root, UnaryOperator<Plan> orderInput) {
        Region region = new Region(orderInput);
        region.add(root);
        return region;
    }

    static boolean startsAt(Plan plan) {
        boolean movable = switch (plan) {
            case Filter filter -> startsAt(filter.input());
            // A scalar subquery must not see, and fail for, rows that a join would have dropped.
            case Join join ->
                join.hints().allowsReordering()
                        && join.kind() != JoinKind.FULL_OUTER
                        && join.kind() != JoinKind.LEFT_SINGLE;
            default -> false;
        };
        return movable && plan.expressions().stream().noneMatch(Calls::isVolatile);
    }

    List<Relation> relations() {
        return relations;
    }

    List<Restriction> restrictions() {
        return restrictions;
    }

    /** The relations whose columns an expression reads. */
    long relationsOf(Expr expression) {
        long set = 0;
        for (Column column : expression.columns()) {
            Integer owner = owners.get(column);
            set |= owner == null ? 0 : 1L << owner;
        }
        return set;
    }

    private long add(Plan plan) {
        if (joins == Long.SIZE - 2 || !startsAt(plan)) {
            return addRelation(new Relation(orderInput.apply(plan), Optional.empty(), 0));
        }
        if (!(plan instanceof Join original)) {
            return restrict(add(plan.inputs().getFirst()), plan.expressions());
        }
        joins++;
        Join join = original.kind().isDrivenByRight() ? original.mirrored() : original;
        long left = add(join.left());
        if (join.kind() == JoinKind.INNER) {
            return restrict(left | add(join.right()), join.conditions());
        }
        long read = relationsOf(And.of(join.conditions()));
        join.mark().ifPresent(mark -> owners.put(mark, relations.size()));
        return left
                | addRelation(new Relation(orderInput.apply(join.right()), Optional.of(join), read == 0 ? left : read));
    }

    private long addRelation(Relation relation) {
        relation.plan().outputs().forEach(column -> owners.put(column, relations.size()));
        relations.add(relation);
        return 1L << (relations.size() - 1);
    }

    private long restrict(long set, List<Expr> conditions) {
        for (Expr condition : conditions) {
            long read = relationsOf(condition);
            restrictions.add(new Restriction(condition, read == 0 ? set : read));
        }
        return set;
    }
}
