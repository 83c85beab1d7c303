package io.nyala.planner.cost;

import io.nyala.columns.Batch;
import io.nyala.functions.AnalyticFunction;
import io.nyala.planner.expression.Column;
import io.nyala.planner.logical.Aggregate;
import io.nyala.planner.logical.AggregateCall;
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
import io.nyala.planner.logical.WindowCall;
import io.nyala.planner.logical.Write;
import java.util.Comparator;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Estimates the nodes of one query's plans, each once. */
public final class Estimator {
    /** The metastore has no statistics of collections. */
    private static final double ELEMENTS_PER_COLLECTION = 10;

    private static final double PARENT_ROWS = Batch.DEFAULT_SIZE;

    private final IdentityHashMap<Plan, Estimate> known = new IdentityHashMap<>();

    public Estimate of(Plan plan) {
        Estimate estimate = known.get(plan);
        if (estimate == null) {
            estimate = compute(plan);
            known.put(plan, estimate);
        }
        return estimate;
    }

    /** Gives a plan the estimate of another that has the same rows. */
    public void assumeSame(Plan plan, Plan original) {
        known.put(plan, of(original));
    }

    private Estimate compute(Plan plan) {
        return switch (plan) {
            case Scan scan -> ScanEstimator.estimate(scan);
            case Values values -> opaque(values, values.rows().size());
            case Filter filter -> FilterEstimator.estimate(of(filter.input()), filter.conjuncts());
            case Project project -> project(project, of(project.input()));
            case Join join -> JoinEstimator.estimate(join, of(join.left()), of(join.right()));
            case Aggregate aggregate -> aggregate(aggregate, of(aggregate.input()));
            case Sort sort -> limit(of(sort.input()), sort.limit(), 0);
            case Window window -> window(window, of(window.input()));
            case RankLimit limit -> rankLimit(limit, of(limit.input()));
            case Limit limit -> limit(of(limit.input()), limit.count(), limit.offset());
            case UnionAll union -> union(union);
            case Expand expand -> expand(expand, of(expand.input()));
            case Exchange exchange -> of(exchange.input());
            case Write write -> opaque(write, partitionsWritten(write));
            case Change change -> opaque(change, 1);
            case Unnest unnest -> multiplied(unnest, of(unnest.input()), ELEMENTS_PER_COLLECTION);
            case Subplan subplan ->
                multiplied(subplan, of(subplan.input()), of(subplan.body()).rows() / PARENT_ROWS);
            case CatalogRows _ -> throw new IllegalArgumentException("the rows of the catalog are yet to be fetched");
            case ParentRows parents -> opaque(parents, PARENT_ROWS);
            case Apply _, LateralJoin _, SharedRows _ -> throw new IllegalArgumentException("cannot estimate " + plan);
        };
    }

    private double partitionsWritten(Write write) {
        List<Column> keys = write.partitionKeys().stream().distinct().toList();
        return keys.isEmpty()
                ? 1
                : of(new Aggregate(write.input(), keys, List.of())).rows();
    }

    private static Estimate opaque(Plan plan, double rows) {
        ColumnEstimate.Origin origin = new ColumnEstimate.Origin(Math.max(1, rows));
        return withColumns(plan, rows, column -> ColumnEstimate.unknown(column.type(), origin));
    }

    /** Each input row several times, with new columns of which nothing is known. */
    private static Estimate multiplied(Plan plan, Estimate input, double factor) {
        Map<Column, ColumnEstimate> columns =
                new HashMap<>(opaque(plan, input.rows() * factor).columns());
        columns.putAll(input.columns());
        return Estimate.of(input.rows() * factor, columns);
    }

    private static Estimate project(Project project, Estimate input) {
        Map<Column, ColumnEstimate> columns = new HashMap<>();
        project.assignments().forEach(assignment -> columns.put(assignment.column(), input.column(assignment.value())));
        return new Estimate(input.rows(), columns);
    }

    private static double groups(List<Column> keys, Estimate input) {
        // Keys from one table have no more combinations than it has rows.
        Map<ColumnEstimate.Origin, Double> combinations = new LinkedHashMap<>();
        for (Column key : keys) {
            ColumnEstimate column = input.column(key);
            combinations.merge(
                    column.origin(),
                    column.distinct(),
                    (a, b) -> Math.min(a * b, column.origin().rows()));
        }
        return Math.min(input.rows(), combinations.values().stream().reduce(1.0, (a, b) -> a * b));
    }

    private static Estimate aggregate(Aggregate aggregate, Estimate input) {
        double groups = groups(aggregate.keys(), input);
        ColumnEstimate.Origin origin = new ColumnEstimate.Origin(groups);
        Map<Column, ColumnEstimate> columns = new HashMap<>();
        aggregate.keys().forEach(key -> columns.put(key, input.column(key)));
        for (AggregateCall call : aggregate.calls()) {
            call.outputs().forEach(output -> columns.put(output, ColumnEstimate.unknown(output.type(), origin)));
            if (aggregate.step() == Aggregate.Step.SINGLE) {
                columns.put(call.result(), result(call, input, origin));
            }
        }
        return Estimate.of(groups, columns);
    }

    /** Takes each group to be of about the average size, which tells a HAVING that few groups pass from one that most do. */
    private static ColumnEstimate result(AggregateCall call, Estimate input, ColumnEstimate.Origin groups) {
        ColumnEstimate unknown = ColumnEstimate.unknown(call.result().type(), groups);
        double size = input.rows() / groups.rows();
        return switch (call.function()) {
            case "min", "max", "any_value", "single_value" ->
                input.column(call.arguments().getFirst());
            case "avg" ->
                unknown.withRange(input.column(call.arguments().getFirst()).range());
            case "sum" ->
                unknown.withRange(
                        input.column(call.arguments().getFirst()).range().times(size));
            case "count" -> unknown.withRange(new Interval(1, 2 * size));
            default -> unknown;
        };
    }

    private static Estimate window(Window window, Estimate input) {
        ColumnEstimate.Origin origin = new ColumnEstimate.Origin(input.rows());
        Interval ranks = new Interval(1, input.rows() / groups(window.partition(), input));
        Map<Column, ColumnEstimate> columns = new HashMap<>(input.columns());
        for (WindowCall call : window.calls()) {
            ColumnEstimate unknown = ColumnEstimate.unknown(call.result().type(), origin);
            boolean ranking = AnalyticFunction.find(call.function())
                    .filter(AnalyticFunction::isRanking)
                    .isPresent();
            columns.put(call.result(), ranking ? unknown.withRange(ranks).inAtMost(ranks.max()) : unknown);
        }
        return Estimate.of(input.rows(), columns);
    }

    private static Estimate rankLimit(RankLimit limit, Estimate input) {
        return Estimate.of(
                Math.min(input.rows(), groups(limit.partition(), input) * (double) limit.most()), input.columns());
    }

    private static Estimate limit(Estimate input, OptionalLong count, long offset) {
        return Estimate.of(
                Math.min(input.rows() - (double) offset, (double) count.orElse(Long.MAX_VALUE)), input.columns());
    }

    /** The columns are taken to be like those of the largest input. */
    private Estimate union(UnionAll union) {
        int largest = IntStream.range(0, union.inputs().size())
                .boxed()
                .max(Comparator.comparingDouble(i -> of(union.inputs().get(i)).rows()))
                .orElseThrow();
        Estimate model = of(union.inputs().get(largest));
        Map<Column, Column> sources = union.sourcesIn(largest);
        double rows =
                union.inputs().stream().mapToDouble(input -> of(input).rows()).sum();
        return withColumns(union, rows, column -> model.column(column.substitute(sources)));
    }

    private static Estimate expand(Expand expand, Estimate input) {
        return withColumns(expand, input.rows() * expand.projections().size(), column -> {
            int position = expand.outputs().indexOf(column);
            return expand.projections().stream()
                    .map(projection -> input.column(projection.get(position)))
                    .max(Comparator.comparingDouble(ColumnEstimate::distinct))
                    .orElseThrow();
        });
    }

    private static Estimate withColumns(Plan plan, double rows, Function<Column, ColumnEstimate> estimate) {
        return Estimate.of(rows, plan.outputs().stream().collect(Collectors.toMap(column -> column, estimate)));
    }
}
