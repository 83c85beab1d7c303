package io.nyala.planner.logical;

import io.nyala.planner.expression.Column;
import io.nyala.planner.expression.ColumnAllocator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** A second instance of a plan without applies: the columns that it defines are new, and outer ones stay. */
public final class PlanCopy {
    private final Map<Column, Column> renaming = new HashMap<>();
    private final Plan plan;

    public PlanCopy(Plan original, ColumnAllocator allocator) {
        for (Plan node : original.nodes()) {
            node.outputs().forEach(column -> renaming.computeIfAbsent(column, allocator::copyOf));
        }
        plan = copy(original);
    }

    public Plan plan() {
        return plan;
    }

    /** What the copy calls a column of the original. */
    public Column column(Column original) {
        return renaming.getOrDefault(original, original);
    }

    private List<Column> columns(List<Column> originals) {
        return originals.stream().map(this::column).toList();
    }

    private Plan copy(Plan original) {
        return switch (original.mapInputs(this::copy).mapExpressions(expression -> expression.substitute(renaming))) {
            case Scan scan -> scan.withOutputs(columns(scan.outputs()));
            case CatalogRows rows -> new CatalogRows(rows.source(), columns(rows.outputs()), rows.names());
            case Values values -> new Values(columns(values.outputs()), values.rows());
            case Project project ->
                new Project(
                        project.input(),
                        project.assignments().stream().map(this::copy).toList());
            case Join join ->
                new Join(
                        join.kind(),
                        join.left(),
                        join.right(),
                        join.conditions(),
                        join.mark().map(this::column),
                        join.hints());
            case Aggregate aggregate ->
                new Aggregate(
                        aggregate.input(),
                        columns(aggregate.keys()),
                        aggregate.calls().stream().map(this::copy).toList(),
                        aggregate.step());
            case Sort sort ->
                new Sort(
                        sort.input(),
                        sort.keys().stream()
                                .map(key -> key.renamed(this::column))
                                .toList(),
                        sort.limit());
            case UnionAll union ->
                new UnionAll(
                        union.inputs(),
                        union.sources().stream().map(this::columns).toList(),
                        columns(union.outputs()));
            case Expand expand -> new Expand(expand.input(), expand.projections(), columns(expand.outputs()));
            case Window window -> window.renamed(this::column);
            case Unnest unnest ->
                unnest.withElements(unnest.elements().stream()
                        .map(element -> element.withColumn(column(element.column())))
                        .toList());
            case Subplan subplan -> subplan.withAdded(columns(subplan.added()));
            case ParentRows parents -> new ParentRows(columns(parents.outputs()), parents.positions());
            case Filter filter -> filter;
            case Limit limit -> limit;
            case RankLimit limit ->
                new RankLimit(
                        limit.input(),
                        columns(limit.partition()),
                        limit.order().stream()
                                .map(key -> key.renamed(this::column))
                                .toList(),
                        limit.ranking(),
                        limit.orderKeys(),
                        limit.most());
            case Exchange exchange -> new Exchange(exchange.input(), exchange.kind(), columns(exchange.keys()));
            case Apply _, LateralJoin _, SharedRows _, Write _, Change _ ->
                throw new IllegalArgumentException("cannot copy " + original);
        };
    }

    private Assignment copy(Assignment assignment) {
        return new Assignment(column(assignment.column()), assignment.value());
    }

    private AggregateCall copy(AggregateCall call) {
        return call.withOutputs(columns(call.outputs()));
    }
}
