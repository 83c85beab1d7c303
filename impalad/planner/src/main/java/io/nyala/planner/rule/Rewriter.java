package io.nyala.planner.rule;

import io.nyala.planner.logical.Plan;
import java.util.List;
import java.util.Optional;

/** Applies rules to every node of a plan: at each node the first rule that fires, again and again until none does. */
public final class Rewriter {
    private Rewriter() {}

    /** For rules that move something toward the leaves. */
    public static Plan topDown(Plan plan, List<Rule> rules) {
        return exhaust(plan, rules).mapInputs(input -> topDown(input, rules));
    }

    /** For rules that move something toward the root. */
    public static Plan bottomUp(Plan plan, List<Rule> rules) {
        return exhaust(plan.mapInputs(input -> bottomUp(input, rules)), rules);
    }

    private static Plan exhaust(Plan plan, List<Rule> rules) {
        Plan current = plan;
        int next = 0;
        while (next < rules.size()) {
            Optional<Plan> rewritten = rules.get(next).apply(current);
            current = rewritten.orElse(current);
            next = rewritten.isPresent() ? 0 : next + 1;
        }
        return current;
    }
}
