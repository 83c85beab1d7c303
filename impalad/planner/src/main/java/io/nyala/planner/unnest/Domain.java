package io.nyala.planner.unnest;

import static java.util.stream.Collectors.joining;

import io.nyala.metadata.error.ErrorCode;
import io.nyala.metadata.error.NyalaException;
import io.nyala.metadata.type.SqlType;
import io.nyala.planner.expression.Calls;
import io.nyala.planner.expression.Column;
import io.nyala.planner.expression.ColumnAllocator;
import io.nyala.planner.expression.Expr;
import io.nyala.planner.logical.Aggregate;
import io.nyala.planner.logical.AggregateCall;
import io.nyala.planner.logical.Filter;
import io.nyala.planner.logical.Join;
import io.nyala.planner.logical.JoinKind;
import io.nyala.planner.logical.Limit;
import io.nyala.planner.logical.Plan;
import io.nyala.planner.logical.PlanCopy;
import io.nyala.planner.logical.Project;
import io.nyala.planner.logical.Sort;
import io.nyala.planner.logical.UnionAll;
import io.nyala.planner.rule.PruneColumns;
import java.util.List;
import java.util.Set;

/**
 * The distinct values of the outer columns that a subquery reads. They come from a second run of the outer plan, so
 * what could differ between two runs is left out of it: more values than needed do no harm, but a missing one would.
 */
final class Domain {
    private final List<Column> parameters;
    private final Plan source;
    private final ColumnAllocator allocator;

    Domain(Plan outer, List<Column> parameters, ColumnAllocator allocator) {
        this.parameters = parameters;
        this.allocator = allocator;
        source = PruneColumns.apply(widen(smallestProvider(outer)), Set.copyOf(parameters));
        if (source.anyMatch(Domain::mayVary)) {
            throw new NyalaException(
                    ErrorCode.NOT_SUPPORTED,
                    "this subquery cannot read "
                            + parameters.stream().map(Column::name).collect(joining(", "))
                            + ", whose values depend on a LIMIT, a volatile function or a floating-point aggregate;"
                            + " correlate it by equalities in its WHERE clause");
        }
    }

    List<Column> parameters() {
        return parameters;
    }

    /** A new instance, with one row for each combination. */
    Parameterized instantiate() {
        PlanCopy copy = new PlanCopy(source, allocator);
        List<Column> arguments = parameters.stream().map(copy::column).toList();
        return new Parameterized(new Aggregate(copy.plan(), arguments, List.of()), arguments);
    }

    /** Skips what only adds columns, such as the joins of earlier subqueries. */
    private Plan smallestProvider(Plan plan) {
        boolean onlyAdds = plan instanceof Project
                || (plan instanceof Join join
                        && join.kind().keepsUnmatchedLeft()
                        && !join.kind().padsLeft());
        return onlyAdds && plan.inputs().getFirst().outputSet().containsAll(parameters)
                ? smallestProvider(plan.inputs().getFirst())
                : plan;
    }

    /** A plan with at least the rows of the given one, without the limits and volatile filters that it can spare. */
    private static Plan widen(Plan plan) {
        return switch (plan) {
            case Limit _, Sort _ -> widen(plan.inputs().getFirst());
            case Filter(Plan input, List<Expr> conjuncts) ->
                Filter.of(
                        widen(input),
                        conjuncts.stream()
                                .filter(conjunct -> !Calls.isVolatile(conjunct))
                                .toList());
            case Project _, UnionAll _ -> plan.mapInputs(Domain::widen);
            case Join join
            when join.kind() == JoinKind.INNER || join.kind() == JoinKind.LEFT_SEMI -> join.mapInputs(Domain::widen);
            case Join join when !join.kind().isDrivenByRight() -> join.withInputs(widen(join.left()), join.right());
            default -> plan;
        };
    }

    private static boolean mayVary(Plan node) {
        return switch (node) {
            case Limit limit -> !limit.outputs().isEmpty() && !hasNoTies(limit.input());
            case Aggregate aggregate when aggregate.calls().stream().anyMatch(Domain::dependsOnOrder) -> true;
            default -> node.expressions().stream().anyMatch(Calls::isVolatile);
        };
    }

    /** Whether the rows are sorted by all of their columns, so that a limit keeps the same ones in every run. */
    private static boolean hasNoTies(Plan plan) {
        return switch (plan) {
            case Project project -> hasNoTies(project.input());
            case Sort sort -> sort.expressions().containsAll(sort.outputs());
            default -> false;
        };
    }

    private static boolean dependsOnOrder(AggregateCall call) {
        return switch (call.function()) {
            case "min", "max", "single_value" -> false;
            case "any_value" -> true;
            default ->
                call.result().type().isFloatingPoint()
                        && call.argumentTypes().stream().anyMatch(SqlType::isFloatingPoint);
        };
    }
}
