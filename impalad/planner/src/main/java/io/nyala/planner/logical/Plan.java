package io.nyala.planner.logical;

import io.nyala.planner.expression.Column;
import io.nyala.planner.expression.Expr;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;

/** A relational operator and its inputs. Nodes name columns by id, so the order of outputs means nothing. */
public sealed interface Plan
        permits Leaf,
                Filter,
                Project,
                Join,
                Apply,
                Aggregate,
                Sort,
                Limit,
                UnionAll,
                Expand,
                Exchange,
                Write,
                Change,
                Window,
                RankLimit,
                Unnest,
                LateralJoin,
                Subplan {
    List<Column> outputs();

    List<Plan> inputs();

    /** The same operator on other inputs, which come in the order of {@link #inputs()}. */
    Plan withInputs(List<Plan> inputs);

    /** All that this node itself reads or computes, keys included. */
    List<Expr> expressions();

    /** This node with each expression replaced that need not be a bare column. */
    default Plan mapExpressions(UnaryOperator<Expr> mapping) {
        return this;
    }

    /** This node with each input replaced, or itself if none changes. */
    default Plan mapInputs(UnaryOperator<Plan> mapping) {
        List<Plan> mapped = new ArrayList<>();
        boolean changed = false;
        for (Plan input : inputs()) {
            Plan replacement = mapping.apply(input);
            changed |= !replacement.isSameNode(input);
            mapped.add(replacement);
        }
        return changed ? withInputs(mapped) : this;
    }

    /** Whether it is this very node, as a rewrite that changes nothing returns it. Equality would walk both trees. */
    @SuppressWarnings("ReferenceEquality")
    default boolean isSameNode(Plan other) {
        return this == other;
    }

    default Set<Column> outputSet() {
        return new HashSet<>(outputs());
    }

    /** Whether the test holds for this node or any below it. */
    default boolean anyMatch(Predicate<Plan> test) {
        if (test.test(this)) {
            return true;
        }
        for (Plan input : inputs()) {
            if (input.anyMatch(test)) {
                return true;
            }
        }
        return false;
    }

    /** This node and all below it, each before its inputs. */
    default List<Plan> nodes() {
        List<Plan> nodes = new ArrayList<>();
        addNodes(this, nodes);
        return nodes;
    }

    private static void addNodes(Plan plan, List<Plan> nodes) {
        nodes.add(plan);
        plan.inputs().forEach(input -> addNodes(input, nodes));
    }
}
