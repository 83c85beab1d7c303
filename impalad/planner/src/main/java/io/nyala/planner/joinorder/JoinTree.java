package io.nyala.planner.joinorder;

import io.nyala.planner.cost.Estimate;
import io.nyala.planner.logical.Plan;
import java.util.List;

/** One way to compute a set of relations. A set of key channels is a bit mask too. */
sealed interface JoinTree {
    long relations();

    Plan plan();

    Estimate estimate();

    /** The channels whose runtime filters reach a scan in it. */
    long channels();

    /** One relation, which takes {@code work} to compute. */
    record Leaf(long relations, Plan plan, Estimate estimate, long channels, double work) implements JoinTree {}

    /**
     * A join of two trees.
     *
     * @param hashed whether it has keys, and need not try every pair of rows
     * @param keys those by which it could filter the probe side
     */
    record Branch(
            JoinTree probe,
            JoinTree build,
            long relations,
            Plan plan,
            Estimate estimate,
            long channels,
            boolean hashed,
            List<FilterKey> keys)
            implements JoinTree {}

    /** A key of which the build side has {@code distinct} values, out of {@code domain}. */
    record FilterKey(int channel, double distinct, double domain) {}
}
