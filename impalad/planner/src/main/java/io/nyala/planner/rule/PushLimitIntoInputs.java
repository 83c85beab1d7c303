package io.nyala.planner.rule;

import io.nyala.planner.logical.Join;
import io.nyala.planner.logical.JoinKind;
import io.nyala.planner.logical.Limit;
import io.nyala.planner.logical.Plan;
import io.nyala.planner.logical.UnionAll;
import java.util.Optional;

/** A limit is repeated on each input of a union, and on the side of a join of which every row comes out. */
public final class PushLimitIntoInputs implements Rule {
    @Override
    public Optional<Plan> apply(Plan plan) {
        if (!(plan instanceof Limit limit) || limit.rowsNeeded().isEmpty()) {
            return Optional.empty();
        }
        long rows = limit.rowsNeeded().getAsLong();
        Plan limited = limit.mapInputs(input -> switch (input) {
            case UnionAll union -> union.mapInputs(branch -> atMost(rows, branch));
            case Join join
            when join.kind() == JoinKind.LEFT_OUTER && !isLimited(rows, join.left()) ->
                join.withInputs(new Limit(join.left(), rows), join.right());
            default -> input;
        });
        return limited.isSameNode(plan) ? Optional.empty() : Optional.of(limited);
    }

    private static Plan atMost(long rows, Plan plan) {
        return isLimited(rows, plan) ? plan : new Limit(plan, rows);
    }

    private static boolean isLimited(long rows, Plan plan) {
        return plan instanceof Limit limit && limit.count().orElse(Long.MAX_VALUE) <= rows;
    }
}
