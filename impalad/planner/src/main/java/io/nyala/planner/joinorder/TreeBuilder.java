package io.nyala.planner.joinorder;

import io.nyala.planner.cost.ColumnEstimate;
import io.nyala.planner.cost.Estimate;
import io.nyala.planner.cost.Estimator;
import io.nyala.planner.cost.FilterEstimator;
import io.nyala.planner.cost.JoinEstimator;
import io.nyala.planner.expression.Column;
import io.nyala.planner.expression.Expr;
import io.nyala.planner.joinorder.JoinTree.Branch;
import io.nyala.planner.joinorder.JoinTree.FilterKey;
import io.nyala.planner.joinorder.JoinTree.Leaf;
import io.nyala.planner.logical.Aggregate;
import io.nyala.planner.logical.Filter;
import io.nyala.planner.logical.Join;
import io.nyala.planner.logical.JoinKeys;
import io.nyala.planner.logical.Plan;
import io.nyala.planner.logical.Project;
import io.nyala.planner.logical.Scan;
import io.nyala.planner.runtimefilter.KeySource;
import io.nyala.planner.runtimefilter.PlannedFilter;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** Makes the join trees of one graph. Each set of relations is estimated once, so that all its trees agree. */
final class TreeBuilder {
    private final JoinGraph graph;
    private final Estimator estimator;
    private final boolean runtimeFilters;
    private final List<List<Column>> channels;
    private final Map<Column, Integer> channelOf = new HashMap<>();
    private final Map<Long, Estimate> estimates = new HashMap<>();

    TreeBuilder(JoinGraph graph, Estimator estimator, boolean runtimeFilters) {
        this.graph = graph;
        this.estimator = estimator;
        this.runtimeFilters = runtimeFilters;
        channels = graph.keyChannels();
        for (int i = 0; i < Math.min(channels.size(), Long.SIZE); i++) {
            for (Column column : channels.get(i)) {
                channelOf.put(column, i);
            }
        }
    }

    List<JoinTree> leaves() {
        List<Plan> plans =
                IntStream.range(0, graph.size()).mapToObj(graph::relation).toList();
        Map<Integer, Double> smallestDomains = new HashMap<>();
        for (Plan plan : plans) {
            estimator.of(plan).columns().forEach((column, estimate) -> {
                if (channelOf.containsKey(column)) {
                    smallestDomains.merge(channelOf.get(column), estimate.domain(), Math::min);
                }
            });
        }
        return IntStream.range(0, plans.size())
                .mapToObj(i -> leaf(i, plans.get(i), smallestDomains))
                .toList();
    }

    private JoinTree leaf(int position, Plan plan, Map<Integer, Double> smallestDomains) {
        Estimate estimate = estimator.of(plan);
        Map<Column, ColumnEstimate> columns = new HashMap<>(estimate.columns());
        long reached = 0;
        for (Column column : plan.outputs()) {
            Integer channel = channelOf.get(column);
            if (channel == null) {
                continue;
            }
            // Without statistics, two foreign keys to one small table would pass for keys of their own tables.
            if (!estimate.column(column).measured()) {
                columns.put(
                        column,
                        estimate.column(column).narrowedTo(smallestDomains.getOrDefault(channel, estimate.rows())));
            }
            reached |= runtimeFilters && !KeySource.find(plan, column).isEmpty() ? 1L << channel : 0;
        }
        return new Leaf(1L << position, plan, new Estimate(estimate.rows(), columns), reached, work(plan));
    }

    /** The rows that flow through a plan after its scans' own filters: what a runtime filter could spare. */
    private double work(Plan plan) {
        double rows = estimator.of(plan).rows();
        return switch (plan) {
            case Filter filter when filter.input() instanceof Scan -> rows;
            case Project project -> work(project.input());
            case Aggregate aggregate ->
                work(aggregate.input()) + estimator.of(aggregate.input()).rows() + rows;
            default -> rows + plan.inputs().stream().mapToDouble(this::work).sum();
        };
    }

    /** The ways to join two trees: one for each side that can be held in memory. */
    List<JoinTree> join(JoinTree first, JoinTree second) {
        Plan plan = graph.join(first.relations(), first.plan(), second.relations(), second.plan());
        Join join = (Join) (plan instanceof Filter filter ? filter.input() : plan);
        boolean firstIsLeft = join.left().isSameNode(first.plan());
        JoinTree left = firstIsLeft ? first : second;
        JoinTree right = firstIsLeft ? second : first;
        List<Expr> above = plan instanceof Filter ? plan.expressions() : List.of();
        Estimate estimate = estimates.computeIfAbsent(
                first.relations() | second.relations(),
                _ -> FilterEstimator.estimate(JoinEstimator.estimate(join, left.estimate(), right.estimate()), above));
        JoinTree asWritten = branch(join, above, left, right, estimate);
        return join.kind().mirror().isPresent()
                ? List.of(asWritten, branch(join.mirrored(), above, right, left, estimate))
                : List.of(asWritten);
    }

    private JoinTree branch(Join join, List<Expr> above, JoinTree probe, JoinTree build, Estimate estimate) {
        JoinKeys split = JoinKeys.of(
                join.conditions(),
                probe.estimate().columns().keySet(),
                build.estimate().columns().keySet());
        List<FilterKey> keys = new ArrayList<>();
        for (JoinKeys.EqualColumns key : split.equalColumns()) {
            Integer channel = channelOf.get(key.left());
            if (channel != null
                    && PlannedFilter.canComeFrom(join.kind())
                    && (probe.channels() & (1L << channel)) != 0) {
                ColumnEstimate built = build.estimate().column(key.right());
                keys.add(new FilterKey(
                        channel,
                        built.distinct(),
                        JoinEstimator.domain(probe.estimate().column(key.left()), built)));
            }
        }
        return new Branch(
                probe,
                build,
                probe.relations() | build.relations(),
                Filter.of(join, above),
                estimate,
                probe.channels() | build.channels(),
                !split.keys().isEmpty(),
                keys);
    }
}
