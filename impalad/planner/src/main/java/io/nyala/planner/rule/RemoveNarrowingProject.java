package io.nyala.planner.rule;

import io.nyala.planner.logical.Assignment;
import io.nyala.planner.logical.Plan;
import io.nyala.planner.logical.Project;
import java.util.List;
import java.util.Optional;

/** A projection that only drops columns goes, so that it hides no join from the joins above it. */
public final class RemoveNarrowingProject implements Rule {
    @Override
    public Optional<Plan> apply(Plan plan) {
        return plan instanceof Project(Plan input, List<Assignment> assignments)
                        && assignments.stream().allMatch(Assignment::isPassThrough)
                ? Optional.of(input)
                : Optional.empty();
    }
}
