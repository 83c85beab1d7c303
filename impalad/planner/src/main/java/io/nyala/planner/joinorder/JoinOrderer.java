package io.nyala.planner.joinorder;

import io.nyala.planner.cost.Estimator;
import io.nyala.planner.expression.ColumnAllocator;
import io.nyala.planner.logical.Join;
import io.nyala.planner.logical.Plan;

/** Finds each region of a plan whose joins can move freely, and puts the cheapest order in its place. */
public final class JoinOrderer {
    private final Estimator estimator = new Estimator();
    private final ColumnAllocator allocator;
    private final boolean runtimeFilters;

    public JoinOrderer(ColumnAllocator allocator, boolean runtimeFilters) {
        this.allocator = allocator;
        this.runtimeFilters = runtimeFilters;
    }

    public Plan order(Plan plan) {
        if (Region.startsAt(plan)) {
            JoinGraph graph = new JoinGraph(Region.of(plan, this::order), allocator);
            return new JoinSearch(graph, estimator, runtimeFilters).cheapest();
        }
        Plan ordered = plan.mapInputs(this::order);
        return ordered instanceof Join join && buildsLargerSide(join) ? join.mirrored() : ordered;
    }

    private boolean buildsLargerSide(Join join) {
        return join.hints().allowsReordering()
                && join.kind().mirror().isPresent()
                && estimator.of(join.right()).rows() > estimator.of(join.left()).rows();
    }
}
