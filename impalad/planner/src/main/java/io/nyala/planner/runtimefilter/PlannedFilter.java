package io.nyala.planner.runtimefilter;

import io.nyala.planner.logical.Join;
import io.nyala.planner.logical.JoinKind;
import java.util.List;

/**
 * One runtime filter of a plan.
 *
 * @param key the position of its key among the join's
 * @param local whether each instance of the join makes all of it, for scans of its own fragment
 * @param values how many distinct keys the build side is expected to have
 * @param passing the share of its targets' rows that is expected to pass
 */
public record PlannedFilter(
        int id, Join source, int key, boolean local, double values, double passing, List<KeySource> targets) {
    /** A filter that passes more than this share of the rows costs more than it saves. */
    public static final double MAX_PASSING = 0.75;

    /** Whether a join of this kind can do without the probe rows that have no match. */
    public static boolean canComeFrom(JoinKind kind) {
        return !kind.keepsUnmatchedLeft();
    }
}
