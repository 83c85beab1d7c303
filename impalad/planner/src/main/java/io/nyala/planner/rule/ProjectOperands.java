package io.nyala.planner.rule;

import io.nyala.planner.expression.ColumnAllocator;
import io.nyala.planner.expression.Expr;
import io.nyala.planner.logical.Aggregate;
import io.nyala.planner.logical.Join;
import io.nyala.planner.logical.JoinKeys;
import io.nyala.planner.logical.Plan;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Executors take only columns as join keys and aggregate arguments, so a projection below computes any other. */
public final class ProjectOperands implements Rule {
    private final ColumnAllocator allocator;

    public ProjectOperands(ColumnAllocator allocator) {
        this.allocator = allocator;
    }

    @Override
    public Optional<Plan> apply(Plan plan) {
        return switch (plan) {
            case Join join -> projectKeys(join);
            case Aggregate aggregate -> projectArguments(aggregate);
            default -> Optional.empty();
        };
    }

    private Optional<Plan> projectKeys(Join join) {
        Precomputation left = new Precomputation(allocator);
        Precomputation right = new Precomputation(allocator);
        JoinKeys split = JoinKeys.of(join);
        List<Expr> conditions = new ArrayList<>();
        for (JoinKeys.Key key : split.keys()) {
            conditions.add(new JoinKeys.Key(left.columnFor(key.left()), right.columnFor(key.right()), key.nullSafe())
                    .toExpr());
        }
        conditions.addAll(split.residual());
        return left.isEmpty() && right.isEmpty()
                ? Optional.empty()
                : Optional.of(
                        join.withConditions(conditions).withInputs(left.addTo(join.left()), right.addTo(join.right())));
    }

    private Optional<Plan> projectArguments(Aggregate aggregate) {
        Precomputation arguments = new Precomputation(allocator);
        Aggregate onColumns = aggregate.mapExpressions(arguments::columnFor);
        return arguments.isEmpty() ? Optional.empty() : Optional.of(onColumns.mapInputs(arguments::addTo));
    }
}
