package io.nyala.planner.sharing;

import io.nyala.metadata.type.SqlType;
import io.nyala.planner.expression.Calls;
import io.nyala.planner.expression.Column;
import io.nyala.planner.expression.ColumnAllocator;
import io.nyala.planner.logical.Plan;
import io.nyala.planner.logical.PlanCopy;
import io.nyala.planner.logical.Scan;
import io.nyala.planner.logical.Subplan;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A plan apart from the names of its columns and tables. Plans of equal forms give the same rows. */
record PlanForm(Plan renamed, List<SqlType> types) {
    /** Nothing for a plan that could give other rows each time, or whose parts cannot be compared. */
    static Optional<PlanForm> of(Plan plan) {
        if (plan.anyMatch(
                node -> node instanceof Subplan || node.expressions().stream().anyMatch(Calls::isVolatile))) {
            return Optional.empty();
        }
        // Columns are equal by their ids alone, though two scans may have pruned a nested type differently.
        List<SqlType> types = plan.nodes().stream()
                .flatMap(node -> node.outputs().stream())
                .map(Column::type)
                .toList();
        return Optional.of(new PlanForm(withoutAliases(new PlanCopy(plan, new ColumnAllocator()).plan()), types));
    }

    private static Plan withoutAliases(Plan plan) {
        return plan instanceof Scan scan ? scan.withAlias("") : plan.mapInputs(PlanForm::withoutAliases);
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof PlanForm form && renamed.equals(form.renamed) && types.equals(form.types);
    }

    /** Leaves out the lists of files, which may be long. */
    @Override
    public int hashCode() {
        return renamed.nodes().stream()
                .map(node -> node instanceof Scan scan ? scan.table().name() : node.expressions())
                .toList()
                .hashCode();
    }
}
