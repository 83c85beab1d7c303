package io.nyala.planner.rule;

import io.nyala.planner.logical.Plan;
import java.util.Optional;

/** A rewrite of one node, and of those right below it, that keeps its rows and columns. */
public interface Rule {
    /** The rewritten plan, or nothing if the rule does not apply. */
    Optional<Plan> apply(Plan plan);
}
