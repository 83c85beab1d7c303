package io.nyala.planner.distribution;

import io.nyala.planner.cost.Estimator;
import io.nyala.planner.expression.Column;
import io.nyala.planner.expression.ColumnAllocator;
import io.nyala.planner.logical.Aggregate;
import io.nyala.planner.logical.AggregateCall;
import io.nyala.planner.logical.AggregateCalls;
import io.nyala.planner.logical.Apply;
import io.nyala.planner.logical.CatalogRows;
import io.nyala.planner.logical.Change;
import io.nyala.planner.logical.Exchange;
import io.nyala.planner.logical.Expand;
import io.nyala.planner.logical.Filter;
import io.nyala.planner.logical.Join;
import io.nyala.planner.logical.LateralJoin;
import io.nyala.planner.logical.Limit;
import io.nyala.planner.logical.ParentRows;
import io.nyala.planner.logical.Plan;
import io.nyala.planner.logical.Project;
import io.nyala.planner.logical.RankLimit;
import io.nyala.planner.logical.Scan;
import io.nyala.planner.logical.SharedRows;
import io.nyala.planner.logical.Sort;
import io.nyala.planner.logical.Subplan;
import io.nyala.planner.logical.UnionAll;
import io.nyala.planner.logical.Unnest;
import io.nyala.planner.logical.Values;
import io.nyala.planner.logical.Window;
import io.nyala.planner.logical.Write;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.stream.IntStream;

/** Adds the exchanges that a plan needs when the executors share its scans and the coordinator returns its rows. */
public final class Distributor {
    /** The coordinator merges this many groups faster than a shuffle and one more fragment would. */
    private static final double MAX_GATHERED_GROUPS = 10_000;

    private final Estimator estimator;
    private final ColumnAllocator allocator;
    private final JoinDistributor joins;
    private final int executors;

    public Distributor(Estimator estimator, ColumnAllocator allocator, int executors, Set<Integer> shuffledJoins) {
        this.estimator = estimator;
        this.allocator = allocator;
        this.executors = executors;
        joins = new JoinDistributor(estimator, executors, shuffledJoins);
    }

    public Plan distribute(Plan plan) {
        return place(plan).gathered().plan();
    }

    private Placed place(Plan plan) {
        return switch (plan) {
            case Scan _ -> Placed.onExecutors(plan);
            case Values _ -> Placed.onCoordinator(plan);
            case Filter _, Project _, Unnest _, Subplan _, RankLimit _, Expand _ ->
                place(plan.inputs().getFirst()).under(plan);
            case Join join -> joins.place(join, place(join.left()), place(join.right()));
            case Aggregate aggregate -> placeAggregate(aggregate, place(aggregate.input()));
            case Window window -> placeWindow(window, place(window.input()));
            case Sort sort ->
                finishOnCoordinator(sort, sort.limit().isPresent() ? Optional.of(sort) : Optional.empty());
            case Limit limit ->
                finishOnCoordinator(
                        limit,
                        limit.rowsNeeded().stream()
                                .<Plan>mapToObj(rows -> new Limit(limit.input(), rows))
                                .findFirst());
            case UnionAll union -> placeUnion(union);
            case Write write -> placeWrite(write);
            case Change change -> placeChange(change);
            case CatalogRows _, Apply _, LateralJoin _, ParentRows _, SharedRows _, Exchange _ ->
                throw new IllegalArgumentException("cannot distribute " + plan);
        };
    }

    /**
     * A shuffle gives each partition's files one host, so there are fewer, but it would leave hosts idle if there are
     * few partitions.
     */
    private Placed placeWrite(Write write) {
        Placed rows = place(write.input());
        List<Column> keys = write.partitionKeys().stream().distinct().toList();
        boolean shuffle =
                write.target().shuffle().orElseGet(() -> estimator.of(write).rows() > executors);
        if (shuffle && rows.spread() && rows.partitionedWithin(keys).isEmpty()) {
            rows = keys.isEmpty() ? rows.gathered() : rows.shuffled(keys);
        }
        return rows.under(write);
    }

    private Placed placeChange(Change change) {
        Placed rows = place(change.input());
        List<Column> keys = change.arrangement().clustering();
        boolean shuffle = !keys.isEmpty()
                && rows.spread()
                && rows.partitionedWithin(keys).isEmpty()
                && change.arrangement()
                        .shuffle()
                        .orElseGet(() -> estimator
                                        .of(new Aggregate(change.input(), keys, List.of()))
                                        .rows()
                                > executors);
        return (shuffle ? rows.shuffled(keys) : rows).under(change);
    }

    private Placed finishOnCoordinator(Plan node, Optional<Plan> onEachExecutor) {
        Placed input = place(node.inputs().getFirst());
        Placed reduced =
                onEachExecutor.filter(_ -> input.spread()).map(input::under).orElse(input);
        return reduced.gathered().under(node);
    }

    private Placed placeWindow(Window window, Placed input) {
        if (!input.spread() || input.partitionedWithin(window.partition()).isPresent()) {
            return input.under(window);
        }
        return (window.partition().isEmpty() ? input.gathered() : input.shuffled(window.partition())).under(window);
    }

    private Placed placeAggregate(Aggregate aggregate, Placed input) {
        if (!input.spread()
                || aggregate.step() == Aggregate.Step.PARTIAL
                || input.partitionedWithin(aggregate.keys()).isPresent()) {
            return input.under(aggregate);
        }
        List<AggregateCall> partialCalls = AggregateCalls.intoStates(aggregate.calls(), allocator);
        List<AggregateCall> finalCalls = AggregateCalls.fromStates(aggregate.calls(), partialCalls);
        Aggregate.Step first =
                aggregate.step() == Aggregate.Step.FINAL ? Aggregate.Step.INTERMEDIATE : Aggregate.Step.PARTIAL;
        Placed partial = input.under(new Aggregate(aggregate.input(), aggregate.keys(), partialCalls, first));
        Placed met = estimator.of(aggregate).rows() <= MAX_GATHERED_GROUPS
                ? partial.gathered()
                : partial.shuffled(aggregate.keys());
        Placed merged = met.under(new Aggregate(partial.plan(), aggregate.keys(), finalCalls, Aggregate.Step.FINAL));
        estimator.assumeSame(merged.plan(), aggregate);
        return merged;
    }

    /** Rows from the coordinator are dealt out to the executors, so that each still comes once. */
    private Placed placeUnion(UnionAll union) {
        List<Placed> inputs = union.inputs().stream().map(this::place).toList();
        OptionalInt key = IntStream.range(0, union.outputs().size())
                .filter(i -> !union.outputs().get(i).type().isNested())
                .findFirst();
        boolean spread = inputs.stream().allMatch(Placed::spread)
                || (inputs.stream().anyMatch(Placed::spread) && key.isPresent());
        List<Plan> moved = new ArrayList<>();
        for (int i = 0; i < inputs.size(); i++) {
            Placed input = inputs.get(i);
            if (spread && !input.spread()) {
                input = input.shuffled(List.of(union.sources().get(i).get(key.getAsInt())));
            }
            moved.add(spread ? input.plan() : input.gathered().plan());
        }
        return new Placed(union.withInputs(moved), spread, List.of());
    }
}
