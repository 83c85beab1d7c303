package io.nyala.planner.analysis;

import io.nyala.metadata.error.Position;
import io.nyala.planner.expression.Expr;
import io.nyala.sql.tree.Expression;
import io.nyala.sql.tree.GroupingElement;
import java.util.Collection;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;

/** Spells out the sets of keys that a GROUP BY stands for. As in Impala, a set that comes twice counts once. */
final class GroupingSets {
    static final int MAX_SETS = 4096;

    private static final Set<Set<Expr>> ONLY_EMPTY = Set.of(Set.of());

    private final Function<Expression, Expr> analyzer;
    private final Budget budget;

    private GroupingSets(Function<Expression, Expr> analyzer, Budget budget) {
        this.analyzer = analyzer;
        this.budget = budget;
    }

    /** {@code analyzer} gets each key once for each place where it is written, in their order. */
    static List<Set<Expr>> of(List<GroupingElement> groupBy, Function<Expression, Expr> analyzer, Budget budget) {
        GroupingSets sets = new GroupingSets(analyzer, budget);
        Set<Expr> common = new HashSet<>();
        Set<Set<Expr>> combined = ONLY_EMPTY;
        for (GroupingElement element : groupBy) {
            Set<Set<Expr>> choices = sets.setsOf(element);
            if (choices.size() == 1) {
                choices.forEach(common::addAll);
            } else {
                combined = sets.product(combined, choices, element.position());
            }
        }
        return List.copyOf(
                sets.product(combined, Set.of(common), groupBy.getLast().position()));
    }

    private Set<Set<Expr>> setsOf(GroupingElement element) {
        Position position = element.position();
        Set<Set<Expr>> sets = new LinkedHashSet<>();
        switch (element) {
            case GroupingElement.Keys keys -> sets.add(analyze(keys.keys()));
            case GroupingElement.Rollup rollup -> {
                Set<Expr> prefix = new HashSet<>();
                add(Set.of(), sets, position);
                for (GroupingElement.Keys item : rollup.items()) {
                    prefix.addAll(analyze(item.keys()));
                    add(Set.copyOf(prefix), sets, position);
                }
            }
            case GroupingElement.Cube cube -> {
                sets.add(Set.of());
                for (GroupingElement.Keys item : cube.items()) {
                    sets.addAll(product(sets, List.of(Set.of(), analyze(item.keys())), position));
                }
            }
            case GroupingElement.Sets listed -> {
                analyze(listed.declared());
                listed.elements().forEach(inner -> setsOf(inner).forEach(set -> add(set, sets, position)));
            }
        }
        return sets;
    }

    private Set<Expr> analyze(List<Expression> keys) {
        return keys.stream().map(analyzer).collect(Collectors.toSet());
    }

    private Set<Set<Expr>> product(Set<Set<Expr>> left, Collection<Set<Expr>> right, Position position) {
        Set<Set<Expr>> sets = new LinkedHashSet<>();
        for (Set<Expr> first : left) {
            for (Set<Expr> second : right) {
                Set<Expr> both = new HashSet<>(first);
                both.addAll(second);
                add(both, sets, position);
            }
        }
        return sets;
    }

    private void add(Set<Expr> set, Set<Set<Expr>> sets, Position position) {
        budget.spend(1 + set.size(), position);
        if (sets.add(set) && sets.size() > MAX_SETS) {
            throw Errors.invalid(position, "GROUP BY cannot have more than " + MAX_SETS + " grouping sets");
        }
    }
}
