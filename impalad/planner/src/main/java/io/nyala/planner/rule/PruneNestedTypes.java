package io.nyala.planner.rule;

import io.nyala.metadata.type.Field;
import io.nyala.metadata.type.SqlType;
import io.nyala.metadata.type.TypePaths;
import io.nyala.planner.expression.Column;
import io.nyala.planner.expression.Expr;
import io.nyala.planner.expression.GetField;
import io.nyala.planner.expression.IsNull;
import io.nyala.planner.expression.NestedCall;
import io.nyala.planner.logical.Assignment;
import io.nyala.planner.logical.ParentRows;
import io.nyala.planner.logical.Plan;
import io.nyala.planner.logical.Project;
import io.nyala.planner.logical.Scan;
import io.nyala.planner.logical.Subplan;
import io.nyala.planner.logical.Unnest;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.IntStream;

/**
 * Narrows the types of nested columns to the parts that are read, so that scans decode no other leaves. One walk from
 * the root gathers the needs, and one from the leaves gives the columns their new types. A node that is not known here
 * needs all of what it reads, and so sees no change.
 */
public final class PruneNestedTypes {
    private final Map<Column, Need> needs = new HashMap<>();
    private final Map<Integer, Need> parameterNeeds = new HashMap<>();
    private final IdentityHashMap<Plan, PruneNestedTypes> bodies = new IdentityHashMap<>();
    private final Map<Column, Column> retyped = new HashMap<>();
    private List<Expr> parameters = List.of();

    private PruneNestedTypes() {}

    public static Plan apply(Plan plan, Set<Column> results) {
        if (!plan.anyMatch(PruneNestedTypes::scansNested)) {
            return plan;
        }
        PruneNestedTypes pruner = new PruneNestedTypes();
        results.forEach(result -> pruner.demand(result, Need.ALL));
        plan.nodes().forEach(pruner::gather);
        return pruner.retype(plan);
    }

    private static boolean scansNested(Plan node) {
        return node instanceof Scan scan
                && scan.outputs().stream().anyMatch(column -> column.type().isNested());
    }

    private Need need(Column column) {
        return needs.getOrDefault(column, Need.SHELL);
    }

    private void gather(Plan node) {
        switch (node) {
            case Project project ->
                project.assignments().forEach(assignment -> demand(assignment.value(), need(assignment.column())));
            case Unnest unnest -> {
                unnest.collections().forEach(collection -> demand(collection, Need.SHELL));
                unnest.elements()
                        .forEach(element -> demand(
                                unnest.collections().get(element.collection()),
                                Need.of(element.part().memberName(), need(element.column()))));
            }
            case Subplan subplan -> gatherThrough(subplan);
            case ParentRows(List<Column> outputs, List<Integer> positions) -> {
                for (int i = 0; i < outputs.size(); i++) {
                    parameterNeeds.merge(positions.get(i) - 1, need(outputs.get(i)), Need::plus);
                }
            }
            default -> node.expressions().forEach(expression -> demand(expression, Need.ALL));
        }
    }

    private void gatherThrough(Subplan subplan) {
        PruneNestedTypes body = new PruneNestedTypes();
        bodies.put(subplan, body);
        subplan.added().forEach(column -> body.demand(subplan.resultFor(column), need(column)));
        subplan.body().nodes().forEach(body::gather);
        for (int i = 0; i < subplan.parameters().size(); i++) {
            demand(subplan.parameters().get(i), body.parameterNeeds.getOrDefault(i, Need.SHELL));
        }
    }

    private void demand(Expr expression, Need need) {
        switch (expression) {
            case Column column -> needs.merge(column, need, Need::plus);
            case GetField(Expr struct, Field field) -> demand(struct, Need.of(field.name(), need));
            case IsNull(Expr operand) -> demand(operand, Need.SHELL);
            case NestedCall call
            when !call.arguments().isEmpty() -> {
                demand(call.arguments().getFirst(), ofFirstArgument(call, need));
                call.arguments().stream().skip(1).forEach(argument -> demand(argument, Need.ALL));
            }
            default -> expression.operands().forEach(operand -> demand(operand, Need.ALL));
        }
    }

    private static Need ofFirstArgument(NestedCall call, Need ofResult) {
        return switch (call.kind()) {
            case SIZE -> Need.SHELL;
            case ITEM -> Need.of("item", ofResult);
            case VALUE -> Need.of("key", Need.ALL).plus(Need.of("value", ofResult));
            case MAP_KEYS -> Need.of("key", Need.ALL);
            case MAP_VALUES -> Need.of("value", ofResult.part("item"));
            case ARRAY, MAP, STRUCT, CAST, CONTAINS -> Need.ALL;
        };
    }

    private Plan retype(Plan original) {
        return switch (original.mapInputs(this::retype).mapExpressions(value -> value.substitute(retyped))) {
            case Scan scan ->
                scan.withOutputs(scan.outputs().stream()
                        .map(column -> define(column, need(column).prune(column.type())))
                        .toList());
            case Project(Plan input, List<Assignment> assignments) ->
                new Project(input, assignments.stream().map(this::retype).toList());
            case Unnest unnest ->
                unnest.withElements(unnest.elements().stream()
                        .map(element -> retype(element, unnest.collections().get(element.collection())))
                        .toList());
            case Subplan subplan -> retypeThrough(subplan, Objects.requireNonNull(bodies.get(original)));
            case ParentRows(List<Column> outputs, List<Integer> positions) ->
                new ParentRows(
                        IntStream.range(0, outputs.size())
                                .mapToObj(i -> retypeParameter(outputs.get(i), positions.get(i)))
                                .toList(),
                        positions);
            case Plan other -> other;
        };
    }

    private Assignment retype(Assignment assignment) {
        return new Assignment(define(assignment.column(), assignment.value().type()), assignment.value());
    }

    private Unnest.Element retype(Unnest.Element element, Expr collection) {
        Field member =
                TypePaths.member(collection.type(), element.part().memberName()).orElseThrow();
        return element.withColumn(define(element.column(), member.type()));
    }

    private Column retypeParameter(Column column, int position) {
        return position == 0
                ? column
                : define(column, parameters.get(position - 1).type());
    }

    private Plan retypeThrough(Subplan subplan, PruneNestedTypes body) {
        body.parameters = subplan.parameters();
        Plan narrowed = body.retype(subplan.body());
        List<Column> results = subplan.results().stream()
                .map(result -> body.retyped.getOrDefault(result, result))
                .toList();
        List<Column> added = IntStream.range(0, subplan.added().size())
                .mapToObj(i -> define(subplan.added().get(i), results.get(1 + i).type()))
                .toList();
        return new Subplan(subplan.input(), subplan.parameters(), narrowed, results, added, subplan.padsInput());
    }

    private Column define(Column column, SqlType type) {
        if (!type.isNested()) {
            return column;
        }
        Column narrowed = new Column(column.id(), type, column.name());
        retyped.put(column, narrowed);
        return narrowed;
    }
}
