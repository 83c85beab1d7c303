package io.nyala.planner.rule;

import io.nyala.planner.logical.Limit;
import io.nyala.planner.logical.Plan;
import io.nyala.planner.logical.Project;
import java.util.List;
import java.util.Optional;

/** {@code Limit(Project(x))} becomes {@code Project(Limit(x))}, which computes less and may reach a sort. */
public final class PushLimitThroughProject implements Rule {
    @Override
    public Optional<Plan> apply(Plan plan) {
        return plan instanceof Limit limit && limit.input() instanceof Project project
                ? Optional.of(project.mapInputs(input -> limit.withInputs(List.of(input))))
                : Optional.empty();
    }
}
