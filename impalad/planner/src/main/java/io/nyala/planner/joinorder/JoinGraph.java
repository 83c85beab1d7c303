package io.nyala.planner.joinorder;

import io.nyala.planner.expression.Column;
import io.nyala.planner.expression.ColumnAllocator;
import io.nyala.planner.expression.Comparison;
import io.nyala.planner.expression.Expr;
import io.nyala.planner.expression.Literal;
import io.nyala.planner.joinorder.Region.Relation;
import io.nyala.planner.joinorder.Region.Restriction;
import io.nyala.planner.logical.Filter;
import io.nyala.planner.logical.Join;
import io.nyala.planner.logical.JoinKeys;
import io.nyala.planner.logical.JoinKind;
import io.nyala.planner.logical.Plan;
import io.nyala.planner.rule.Precomputation;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/**
 * Says which sets of a region's relations can be joined, and how. Equalities form classes, so that {@code a = b} and
 * {@code b = c} also let the tables of {@code a} and {@code c} meet first.
 */
final class JoinGraph {
    /** A column of an equivalence class, and the position of its relation. */
    private record Member(Column column, int relation) {}

    private final List<Relation> relations = new ArrayList<>();
    private final List<Restriction> restrictions = new ArrayList<>();
    private final List<List<Member>> classes = new ArrayList<>();
    /** For each class, the relations that have a member. */
    private final long[] classRelations;

    private long dependent;

    JoinGraph(Region region, ColumnAllocator allocator) {
        List<Relation> inputs = region.relations();
        for (int i = 0; i < inputs.size(); i++) {
            dependent |= inputs.get(i).attachment().isPresent() ? 1L << i : 0;
        }
        List<Precomputation> keys =
                inputs.stream().map(_ -> new Precomputation(allocator)).toList();
        classify(region, keys);
        classRelations = classes.stream()
                .mapToLong(members -> members.stream()
                        .mapToLong(member -> 1L << member.relation())
                        .reduce(0, (a, b) -> a | b))
                .toArray();
        for (int i = 0; i < inputs.size(); i++) {
            Relation input = inputs.get(i);
            Plan plan = Filter.of(keys.get(i).addTo(input.plan()), localConditions(i));
            relations.add(new Relation(plan, input.attachment(), input.required()));
        }
    }

    private void classify(Region region, List<Precomputation> keys) {
        ColumnClasses equal = new ColumnClasses();
        Map<Column, Member> members = new HashMap<>();
        Function<Expr, Column> memberFor = operand -> {
            int relation = Long.numberOfTrailingZeros(region.relationsOf(operand));
            Column column = keys.get(relation).columnFor(operand);
            members.put(column, new Member(column, relation));
            return column;
        };
        for (Restriction restriction : region.restrictions()) {
            Comparison.match(restriction.condition())
                    .filter(comparison -> comparison.operator() == Comparison.Operator.EQUAL
                            && Long.bitCount(restriction.relations()) == 2
                            && isIndependentRelation(region.relationsOf(comparison.left()))
                            && isIndependentRelation(region.relationsOf(comparison.right())))
                    .ifPresentOrElse(
                            equality ->
                                    equal.connect(memberFor.apply(equality.left()), memberFor.apply(equality.right())),
                            () -> restrictions.add(restriction));
        }
        equal.toList()
                .forEach(columns ->
                        classes.add(columns.stream().map(members::get).toList()));
    }

    /** What can be tested on one relation alone, such as two of its columns being in one class. */
    private List<Expr> localConditions(int relation) {
        List<Expr> conditions = new ArrayList<>();
        for (Restriction restriction : restrictions) {
            if (restriction.relations() == 1L << relation && isIndependentRelation(restriction.relations())) {
                conditions.add(restriction.condition());
            }
        }
        for (List<Member> members : classes) {
            List<Member> own = members.stream()
                    .filter(member -> member.relation() == relation)
                    .toList();
            own.stream()
                    .skip(1)
                    .forEach(member ->
                            conditions.add(Comparison.equal(own.getFirst().column(), member.column())));
        }
        return conditions;
    }

    int size() {
        return relations.size();
    }

    Plan relation(int position) {
        return relations.get(position).plan();
    }

    /** The columns that keys connect, those of dependent relations too: the ways that a runtime filter can take. */
    List<List<Column>> keyChannels() {
        ColumnClasses channels = new ColumnClasses();
        classes.forEach(members ->
                members.forEach(member -> channels.connect(members.getFirst().column(), member.column())));
        relations.stream()
                .flatMap(relation -> relation.attachment().stream())
                .filter(join -> !join.kind().isNullAware())
                .flatMap(join -> JoinKeys.of(join).equalColumns().stream())
                .forEach(key -> channels.connect(key.left(), key.right()));
        return channels.toList();
    }

    /** Whether two disjoint sets can be joined at all. */
    boolean canJoin(long first, long second) {
        if (isDependentRelation(second)) {
            return !isDependentRelation(first)
                    && contains(first, relationAt(second).required());
        }
        return !isDependentRelation(first) || canJoin(second, first);
    }

    /** Whether two disjoint sets can be joined other than by a cross product. */
    boolean areConnected(long first, long second) {
        if (isDependentRelation(first) || isDependentRelation(second)) {
            return canJoin(first, second);
        }
        for (long members : classRelations) {
            if ((members & first) != 0 && (members & second) != 0) {
                return true;
            }
        }
        for (Restriction restriction : restrictions) {
            if (appliesBetween(restriction, first, second)) {
                return true;
            }
        }
        return false;
    }

    /** The join of two sets, with a filter above it if it is a dependent relation's and conditions become due. */
    Plan join(long first, Plan firstPlan, long second, Plan secondPlan) {
        if (isDependentRelation(first)) {
            return join(second, secondPlan, first, firstPlan);
        }
        List<Expr> due = restrictions.stream()
                .filter(restriction -> appliesBetween(restriction, first, second))
                .map(Restriction::condition)
                .toList();
        if (isDependentRelation(second)) {
            return Filter.of(relationAt(second).attachment().orElseThrow().withInputs(firstPlan, secondPlan), due);
        }
        List<Expr> conditions = new ArrayList<>();
        for (int i = 0; i < classes.size(); i++) {
            if ((classRelations[i] & first) != 0 && (classRelations[i] & second) != 0) {
                conditions.add(equality(classes.get(i), first, second));
            }
        }
        conditions.addAll(due);
        return new Join(JoinKind.INNER, firstPlan, secondPlan, conditions);
    }

    /** Of all pairs of members it takes the one whose relations share most classes, which shows a composite key. */
    private Expr equality(List<Member> members, long first, long second) {
        Expr best = Literal.TRUE;
        long mostShared = 0;
        for (Member left : members) {
            for (Member right : members) {
                long pair = (first & (1L << left.relation())) | (second & (1L << right.relation()));
                long shared = Long.bitCount(pair) < 2
                        ? 0
                        : Arrays.stream(classRelations)
                                .filter(set -> contains(set, pair))
                                .count();
                if (shared > mostShared) {
                    mostShared = shared;
                    best = Comparison.equal(left.column(), right.column());
                }
            }
        }
        return best;
    }

    private boolean appliesBetween(Restriction restriction, long first, long second) {
        long needed = restriction.relations();
        return contains(first | second, needed)
                && !contains(first, needed)
                && (!contains(second, needed) || isDependentRelation(second));
    }

    private Relation relationAt(long singleton) {
        return relations.get(Long.numberOfTrailingZeros(singleton));
    }

    private boolean isDependentRelation(long set) {
        return Long.bitCount(set) == 1 && (set & dependent) != 0;
    }

    private boolean isIndependentRelation(long set) {
        return Long.bitCount(set) == 1 && (set & dependent) == 0;
    }

    private static boolean contains(long set, long subset) {
        return (set & subset) == subset;
    }
}
