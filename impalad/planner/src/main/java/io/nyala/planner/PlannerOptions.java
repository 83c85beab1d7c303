package io.nyala.planner;

/**
 * What a plan depends on besides the query and the catalog.
 *
 * @param executors how many hosts would share the scans
 * @param coordinatorOnly whether all must run on the coordinator: it is the only executor, or NUM_NODES is 1
 * @param singleNodeRowsThreshold a query that scans no more rows than this runs on the coordinator alone
 * @param optimize false leaves out every rewrite that is not needed to run the query, as a check on the others
 */
public record PlannerOptions(
        int executors,
        boolean coordinatorOnly,
        long singleNodeRowsThreshold,
        RuntimeFilterMode runtimeFilterMode,
        boolean optimize) {

    public static final long DEFAULT_SINGLE_NODE_ROWS_THRESHOLD = 100;

    /** Which runtime filters a plan may have: none, those that stay in their fragment, or all. */
    public enum RuntimeFilterMode {
        OFF,
        LOCAL,
        GLOBAL
    }

    /** The defaults for a cluster of this size. */
    public static PlannerOptions of(int executors, boolean coordinatorOnly) {
        return new PlannerOptions(
                executors, coordinatorOnly, DEFAULT_SINGLE_NODE_ROWS_THRESHOLD, RuntimeFilterMode.GLOBAL, true);
    }
}
