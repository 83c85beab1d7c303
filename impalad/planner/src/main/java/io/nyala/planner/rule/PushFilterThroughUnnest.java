package io.nyala.planner.rule;

import io.nyala.planner.expression.Column;
import io.nyala.planner.expression.Expr;
import io.nyala.planner.expression.NullRejection;
import io.nyala.planner.logical.Filter;
import io.nyala.planner.logical.Plan;
import io.nyala.planner.logical.Subplan;
import io.nyala.planner.logical.Unnest;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * Conjuncts on the parent's columns drop it before its collections are opened, and one that no padded row can meet makes
 * an outer unnest an inner one.
 */
public final class PushFilterThroughUnnest implements Rule {
    @Override
    public Optional<Plan> apply(Plan plan) {
        if (!(plan instanceof Filter(Plan node, List<Expr> conjuncts))) {
            return Optional.empty();
        }
        return switch (node) {
            case Unnest unnest
            when unnest.outer() && NullRejection.rejects(conjuncts, added(unnest)) ->
                Optional.of(new Filter(unnest.withOuter(false), conjuncts));
            case Unnest unnest -> push(conjuncts, unnest, unnest.input());
            case Subplan subplan when !subplan.padsInput() -> push(conjuncts, subplan, subplan.input());
            default -> Optional.empty();
        };
    }

    private static Optional<Plan> push(List<Expr> conjuncts, Plan node, Plan input) {
        return Conjuncts.split(conjuncts, input.outputSet())
                .moveInto(moved -> node.withInputs(List.of(new Filter(input, moved))));
    }

    private static Set<Column> added(Unnest unnest) {
        return unnest.elements().stream().map(Unnest.Element::column).collect(Collectors.toSet());
    }
}
