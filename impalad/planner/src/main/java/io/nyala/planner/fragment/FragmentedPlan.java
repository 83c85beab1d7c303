package io.nyala.planner.fragment;

import io.nyala.planner.cost.Estimator;
import io.nyala.planner.expression.Column;
import io.nyala.planner.logical.Broadcast;
import io.nyala.planner.logical.Exchange;
import io.nyala.planner.logical.Join;
import io.nyala.planner.logical.Plan;
import io.nyala.planner.logical.Scan;
import io.nyala.planner.logical.SharedRows;
import io.nyala.planner.runtimefilter.PlannedFilter;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * A query's operators, cut at the exchanges.
 *
 * @param stages each at the index of its id; the first gives the result
 */
public record FragmentedPlan(List<Stage> stages, List<PlannedFilter> filters) {
    /**
     * The operators of one fragment.
     *
     * @param receiver the first operator that reads it, unless the client does
     */
    public record Stage(int id, Operator root, boolean onExecutors, Optional<Operator> receiver) {}

    /** @param distributed whether the executors share the scans */
    public static FragmentedPlan of(
            Plan plan, List<Column> results, List<PlannedFilter> filters, Estimator estimator, boolean distributed) {
        List<Stage> stages = new ArrayList<>();
        addStages(new OperatorBuilder(estimator).build(plan, results), Optional.empty(), distributed, stages);
        return new FragmentedPlan(List.copyOf(stages), filters);
    }

    private static void addStages(Operator root, Optional<Operator> receiver, boolean distributed, List<Stage> stages) {
        List<Operator> operators = root.inFragment();
        boolean onExecutors = distributed && operators.stream().anyMatch(FragmentedPlan::needsExecutors);
        stages.add(new Stage(stages.size(), root, onExecutors, receiver));
        for (Operator operator : operators) {
            if (operator.readsFragment() && stages.stream().noneMatch(stage -> isReadBy(stage, operator))) {
                addStages(operator.inputs().getFirst(), Optional.of(operator), distributed, stages);
            }
        }
    }

    private static boolean needsExecutors(Operator operator) {
        if (operator.plan() instanceof SharedRows) {
            return operator.inputs().getFirst().inFragment().stream().anyMatch(FragmentedPlan::needsExecutors);
        }
        return operator.plan() instanceof Scan
                || (operator.plan() instanceof Exchange exchange && exchange.kind() != Exchange.Kind.GATHER);
    }

    public List<Operator> operators() {
        return stages.stream()
                .flatMap(stage -> stage.root().inFragment().stream())
                .toList();
    }

    /** The stage that an exchange reads. */
    public Stage sourceOf(Operator exchange) {
        return stages.stream()
                .filter(stage -> isReadBy(stage, exchange))
                .findFirst()
                .orElseThrow();
    }

    private static boolean isReadBy(Stage stage, Operator reader) {
        return stage.root().id() == reader.inputs().getFirst().id();
    }

    /** By the id of the exchange. */
    public Map<Integer, Broadcast> broadcasts() {
        Map<Integer, Broadcast> choices = new HashMap<>();
        for (Operator operator : operators()) {
            if (operator.plan() instanceof Exchange exchange) {
                exchange.choice().ifPresent(choice -> choices.put(operator.id(), choice));
            }
        }
        return choices;
    }

    /** The runtime filters that a join makes. */
    public List<PlannedFilter> filtersFrom(Join join) {
        return filters.stream()
                .filter(filter -> filter.source().isSameNode(join))
                .toList();
    }

    /** A runtime filter, and a column that it applies to. */
    public record AppliedFilter(PlannedFilter filter, Column column) {}

    /** The runtime filters that a scan applies, the most selective first. */
    public List<AppliedFilter> filtersOn(Scan scan) {
        return filters.stream()
                .sorted(Comparator.comparingDouble(PlannedFilter::passing))
                .flatMap(filter -> filter.targets().stream()
                        .filter(target -> scan.outputs().contains(target.column()))
                        .map(target -> new AppliedFilter(filter, target.column())))
                .toList();
    }
}
