package io.nyala.planner.rule;

import io.nyala.planner.expression.Calls;
import io.nyala.planner.expression.Column;
import io.nyala.planner.expression.Expr;
import io.nyala.planner.logical.Filter;
import io.nyala.planner.logical.Plan;
import io.nyala.planner.logical.Project;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** {@code Filter(c > 1, Project(c := a + b, x))} becomes {@code Project(c := a + b, Filter(a + b > 1, x))}. */
public final class PushFilterThroughProject implements Rule {
    /** Nested views could otherwise double a conjunct's size at every level. */
    private static final int MAX_INLINED_READS = 256;

    @Override
    public Optional<Plan> apply(Plan plan) {
        if (!(plan instanceof Filter(Project project, List<Expr> conjuncts))) {
            return Optional.empty();
        }
        Map<Column, Expr> definitions = project.definitions();
        definitions.values().removeIf(Calls::isVolatile);
        if (conjuncts.stream().anyMatch(conjunct -> growsTooLarge(conjunct, definitions))) {
            return Optional.empty();
        }
        return Conjuncts.split(conjuncts, definitions.keySet())
                .moveInto(moved -> new Project(
                        new Filter(project.input(), Conjuncts.substitute(moved, definitions)), project.assignments()));
    }

    private static boolean growsTooLarge(Expr conjunct, Map<Column, Expr> definitions) {
        return reads(conjunct.substitute(definitions)) > Math.max(MAX_INLINED_READS, reads(conjunct));
    }

    private static int reads(Expr expression) {
        List<Column> reads = new ArrayList<>();
        expression.addColumnsTo(reads);
        return reads.size();
    }
}
