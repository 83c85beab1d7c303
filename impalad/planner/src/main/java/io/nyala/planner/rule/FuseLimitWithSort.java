package io.nyala.planner.rule;

import io.nyala.planner.logical.Limit;
import io.nyala.planner.logical.Plan;
import io.nyala.planner.logical.Sort;
import java.util.List;
import java.util.Optional;

/** {@code Limit(n, Sort(x))} becomes a top-N, which keeps only n rows in memory. An offset stays above it. */
public final class FuseLimitWithSort implements Rule {
    @Override
    public Optional<Plan> apply(Plan plan) {
        if (!(plan instanceof Limit limit && limit.input() instanceof Sort sort)
                || limit.rowsNeeded().isEmpty()
                || sort.limit().isPresent()) {
            return Optional.empty();
        }
        Plan topN = new Sort(sort.input(), sort.keys(), limit.rowsNeeded());
        return Optional.of(limit.offset() == 0 ? topN : limit.withInputs(List.of(topN)));
    }
}
