package io.nyala.planner.unnest;

import io.nyala.planner.expression.Column;
import io.nyala.planner.expression.ColumnAllocator;
import io.nyala.planner.expression.Expr;
import io.nyala.planner.logical.Assignment;
import io.nyala.planner.logical.Correlation;
import io.nyala.planner.logical.Filter;
import io.nyala.planner.logical.Join;
import io.nyala.planner.logical.JoinKind;
import io.nyala.planner.logical.LateralJoin;
import io.nyala.planner.logical.Plan;
import io.nyala.planner.logical.Project;
import io.nyala.planner.logical.Subplan;
import io.nyala.planner.logical.Unnest;
import io.nyala.planner.logical.Values;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** Turns a {@link LateralJoin} into the cheapest nodes that can run it. */
final class Laterals {
    private Laterals() {}

    static Plan unnest(LateralJoin join, ColumnAllocator allocator) {
        Plan left = join.left();
        if (join.kind() == JoinKind.INNER && isRowByRow(join.right(), left.outputSet())) {
            return Filter.of(stack(join.right(), left), join.conditions());
        }
        if (join.kind() == JoinKind.LEFT_OUTER
                && join.conditions().isEmpty()
                && join.right() instanceof Unnest unnest
                && unnest.input().equals(Values.oneRow())) {
            return unnest.withOuter(true).withInputs(List.of(left));
        }
        if (SubplanBuilder.canRun(join.right())) {
            return SubplanBuilder.of(join, allocator);
        }
        if (join.kind().isDrivenByRight()) {
            throw NestedCorrelation.mixesWithTables();
        }
        Decorrelated right = Decorrelated.of(left, join.right(), allocator);
        List<Expr> conditions = Stream.concat(right.conditions().stream(), join.conditions().stream())
                .toList();
        return new Join(join.kind(), left, right.plan(), conditions);
    }

    /** Whether the plan grows from a single row through nodes that treat each row by itself. */
    private static boolean isRowByRow(Plan plan, Set<Column> outer) {
        return switch (plan) {
            case Unnest _, Filter _, Project _ -> isRowByRow(plan.inputs().getFirst(), outer);
            case Subplan subplan -> !subplan.padsInput() && isRowByRow(subplan.input(), outer);
            case Join join ->
                !join.kind().isDrivenByRight()
                        && !Correlation.reads(join.right(), outer)
                        && isRowByRow(join.left(), outer);
            default -> plan.equals(Values.oneRow());
        };
    }

    /** Such a plan, growing from the rows of {@code base} and carrying their columns along. */
    private static Plan stack(Plan plan, Plan base) {
        List<Plan> inputs = new ArrayList<>(plan.inputs());
        if (inputs.isEmpty()) {
            return base;
        }
        inputs.set(0, stack(inputs.getFirst(), base));
        if (!(plan instanceof Project project)) {
            return plan.withInputs(inputs);
        }
        Stream<Assignment> carried = base.outputs().stream().map(Assignment::passThrough);
        return new Project(
                inputs.getFirst(),
                Stream.concat(carried, project.assignments().stream()).toList());
    }
}
