package io.nyala.planner.logical;

/**
 * What the query's author asked of a join. A join with any hint keeps its place and its sides.
 *
 * @param straight whether it is in a SELECT STRAIGHT_JOIN block
 */
public record JoinHints(Distribution distribution, boolean straight) {
    public static final JoinHints NONE = new JoinHints(Distribution.BY_COST, false);

    /** How the two sides of a join meet in a cluster. */
    public enum Distribution {
        BY_COST,
        BROADCAST,
        SHUFFLE
    }

    public boolean allowsReordering() {
        return equals(NONE);
    }
}
