package io.nyala.planner.rule;

import io.nyala.metadata.type.SqlType;
import io.nyala.planner.expression.Column;
import io.nyala.planner.expression.Expr;
import io.nyala.planner.expression.Literal;
import io.nyala.planner.logical.Aggregate;
import io.nyala.planner.logical.AggregateCall;
import io.nyala.planner.logical.Apply;
import io.nyala.planner.logical.Assignment;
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
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Drops every column, aggregate call and join that nothing above reads, and passes on only what is read. */
public final class PruneColumns {
    private PruneColumns() {}

    /** A plan that puts out exactly the needed ones of the given plan's columns. */
    public static Plan apply(Plan plan, Set<Column> needed) {
        Plan pruned = prune(plan, needed);
        List<Column> outputs = pruned.outputs();
        return needed.containsAll(outputs)
                ? pruned
                : Project.keep(pruned, outputs.stream().filter(needed::contains).toList());
    }

    private static Plan prune(Plan plan, Set<Column> needed) {
        if (plan instanceof Join join
                && join.mark().filter(mark -> !needed.contains(mark)).isPresent()) {
            return prune(join.left(), needed);
        }
        Plan node = withoutUnneededOutputs(plan, needed);
        if (node instanceof Window window && window.calls().isEmpty()) {
            return prune(window.input(), needed);
        }
        Set<Column> read = new HashSet<>();
        if (node instanceof Filter
                || node instanceof Join
                || node instanceof Sort
                || node instanceof Limit
                || node instanceof Window
                || node instanceof RankLimit) {
            read.addAll(needed);
        }
        if (node instanceof Unnest || node instanceof Subplan) {
            read.addAll(needed);
        }
        node.expressions().forEach(expression -> expression.addColumnsTo(read));
        if (node instanceof Project project) {
            Plan input = prune(project.input(), read);
            boolean trivial = project.assignments().stream().allMatch(Assignment::isPassThrough);
            return trivial ? input : new Project(input, project.assignments());
        }
        return node.mapInputs(input -> node instanceof Filter ? prune(input, read) : apply(input, read));
    }

    private static Plan withoutUnneededOutputs(Plan plan, Set<Column> needed) {
        return switch (plan) {
            case Scan scan -> scan.retain(needed::contains);
            case Project project ->
                new Project(project.input(), select(project.assignments(), project.outputs(), needed));
            case Values(List<Column> outputs, List<List<Expr>> rows) ->
                new Values(select(outputs, outputs, needed), selectEach(rows, outputs, needed));
            case CatalogRows(var source, List<Column> outputs, List<String> names) ->
                new CatalogRows(source, select(outputs, outputs, needed), select(names, outputs, needed));
            case UnionAll(List<Plan> inputs, List<List<Column>> sources, List<Column> outputs) ->
                new UnionAll(inputs, selectEach(sources, outputs, needed), select(outputs, outputs, needed));
            case Expand(Plan input, List<List<Expr>> projections, List<Column> outputs) ->
                new Expand(input, selectEach(projections, outputs, needed), select(outputs, outputs, needed));
            case Unnest unnest ->
                unnest.withElements(unnest.elements().stream()
                        .filter(element -> needed.contains(element.column()))
                        .toList());
            case Subplan subplan -> withoutUnneededResults(subplan, needed);
            case ParentRows(List<Column> outputs, List<Integer> positions) ->
                new ParentRows(select(outputs, outputs, needed), select(positions, outputs, needed));
            case Aggregate aggregate -> withoutUnneededCalls(aggregate, needed);
            case Window window ->
                window.withCalls(window.calls().stream()
                        .filter(call -> needed.contains(call.result()))
                        .toList());
            case RankLimit _, Filter _, Join _, Sort _, Limit _, Write _, Change _ -> plan;
            case Apply _, LateralJoin _, SharedRows _, Exchange _ ->
                throw new IllegalArgumentException("cannot prune " + plan);
        };
    }

    private static Plan withoutUnneededCalls(Aggregate aggregate, Set<Column> needed) {
        List<AggregateCall> calls = aggregate.calls().stream()
                .filter(call -> needed.contains(call.result()))
                .toList();
        return calls.isEmpty() && aggregate.isGlobal()
                ? Values.oneRow()
                : new Aggregate(aggregate.input(), aggregate.keys(), calls);
    }

    /** A parameter that the body no longer reads becomes NULL, so that the others keep their positions. */
    private static Plan withoutUnneededResults(Subplan subplan, Set<Column> needed) {
        List<Column> added = select(subplan.added(), subplan.added(), needed);
        List<Column> results = Stream.concat(
                        Stream.of(subplan.results().getFirst()), added.stream().map(subplan::resultFor))
                .toList();
        Plan body = apply(subplan.body(), Set.copyOf(results));
        Set<Integer> read = new HashSet<>();
        for (Plan node : body.nodes()) {
            if (node instanceof ParentRows parents) {
                read.addAll(parents.positions());
            }
        }
        List<Expr> parameters = IntStream.range(0, subplan.parameters().size())
                .mapToObj(i -> read.contains(1 + i) ? subplan.parameters().get(i) : Literal.nullOf(SqlType.NULL))
                .toList();
        return new Subplan(subplan.input(), parameters, body, results, added, subplan.padsInput());
    }

    private static <T> List<List<T>> selectEach(List<List<T>> rows, List<Column> outputs, Set<Column> needed) {
        return rows.stream().map(row -> select(row, outputs, needed)).toList();
    }

    /** The items at the positions of the needed outputs. */
    private static <T> List<T> select(List<T> items, List<Column> outputs, Set<Column> needed) {
        return IntStream.range(0, items.size())
                .filter(i -> needed.contains(outputs.get(i)))
                .mapToObj(items::get)
                .toList();
    }
}
