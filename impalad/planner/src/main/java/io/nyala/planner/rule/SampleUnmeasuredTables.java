package io.nyala.planner.rule;

import io.nyala.metadata.table.ColumnDescriptor;
import io.nyala.planner.cost.ScanEstimator;
import io.nyala.planner.cost.TableSampler;
import io.nyala.planner.expression.Column;
import io.nyala.planner.expression.Expr;
import io.nyala.planner.logical.Assignment;
import io.nyala.planner.logical.Join;
import io.nyala.planner.logical.Plan;
import io.nyala.planner.logical.Project;
import io.nyala.planner.logical.Scan;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;

/** Samples the tables that lack statistics, in a plan that has joins to order. Other plans gain too little by it. */
public final class SampleUnmeasuredTables {
    private SampleUnmeasuredTables() {}

    public static Plan apply(Plan plan, TableSampler sampler) {
        if (!plan.anyMatch(Join.class::isInstance)) {
            return plan;
        }
        Set<Column> used = new HashSet<>();
        for (Plan node : plan.nodes()) {
            expressionsThatCount(node).forEach(expression -> expression.addColumnsTo(used));
        }
        Rule rule = node ->
                node instanceof Scan scan && scan.sampled().isEmpty() ? sample(scan, used, sampler) : Optional.empty();
        return Rewriter.bottomUp(plan, List.of(rule));
    }

    private static List<Expr> expressionsThatCount(Plan node) {
        return node instanceof Project project
                ? project.assignments().stream()
                        .filter(assignment -> !assignment.isPassThrough())
                        .map(Assignment::value)
                        .toList()
                : node.expressions();
    }

    private static Optional<Plan> sample(Scan scan, Set<Column> used, TableSampler sampler) {
        List<ColumnDescriptor> stored = scan.table().dataColumns();
        List<Integer> unmeasured = IntStream.range(0, scan.outputs().size())
                .filter(output -> used.contains(scan.outputs().get(output)))
                .mapToObj(scan.positions()::get)
                .filter(position -> position < stored.size()
                        && !stored.get(position).type().isNested()
                        && stored.get(position).statistics().distinctValues().isEmpty())
                .distinct()
                .toList();
        if (scan.totalBytes() == 0 || (unmeasured.isEmpty() && ScanEstimator.hasStatistics(scan))) {
            return Optional.empty();
        }
        return sampler.sample(scan.table(), scan.partitions(), unmeasured).map(scan::withSampled);
    }
}
