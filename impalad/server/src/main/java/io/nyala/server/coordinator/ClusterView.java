package io.nyala.server.coordinator;

/** The cluster as the planner needs to know it: how many executors are usable now, and whether this is the only one. */
public record ClusterView(int executors, boolean coordinatorIsOnlyExecutor) {}
