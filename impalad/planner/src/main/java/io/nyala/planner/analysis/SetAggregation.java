package io.nyala.planner.analysis;

import io.nyala.functions.aggregate.Aggregates;
import io.nyala.metadata.type.SqlType;
import io.nyala.planner.expression.Column;
import io.nyala.planner.expression.ColumnAllocator;
import io.nyala.planner.expression.Comparison;
import io.nyala.planner.expression.Expr;
import io.nyala.planner.expression.ExprText;
import io.nyala.planner.expression.Literal;
import io.nyala.planner.expression.Or;
import io.nyala.planner.logical.Aggregate;
import io.nyala.planner.logical.AggregateCall;
import io.nyala.planner.logical.Expand;
import io.nyala.planner.logical.Filter;
import io.nyala.planner.logical.Plan;
import io.nyala.planner.logical.UnionAll;
import io.nyala.planner.logical.Values;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Aggregates by several grouping sets at once: an {@link Expand} repeats each row for every set, with the set's number
 * and with NULL for the keys that it lacks.
 *
 * <p>The empty set has its row even if there is no input. For that, the input gains a row of NULLs, which every
 * aggregate ignores, and the other groups that have only this row are dropped.
 */
final class SetAggregation {
    private final List<Set<Expr>> sets;
    private final GroupingFlags flags;
    private final ColumnAllocator allocator;
    private final Column setNumber;
    private final Map<Expr, Column> keysBefore = new LinkedHashMap<>();
    private final Map<Expr, Column> keysAfter = new LinkedHashMap<>();
    private final List<AggregateCall> calls = new ArrayList<>();

    SetAggregation(List<Set<Expr>> sets, GroupingFlags flags, ColumnAllocator allocator) {
        this.sets = sets;
        this.flags = flags;
        this.allocator = allocator;
        setNumber = allocator.allocate("grouping_set", SqlType.INT);
    }

    /** The column of each key in the result of {@link #apply}. */
    Map<Expr, Column> keyColumns() {
        return keysAfter;
    }

    Plan apply(Projection input, Set<Expr> keys, Collection<AggregateCall> written) {
        keys.forEach(key -> keysBefore.put(key, input.add(key, "key")));
        int emptySet = sets.indexOf(Set.<Expr>of());
        if (emptySet < 0) {
            written.forEach(call -> calls.add(onColumns(call, input)));
            return aggregate(input.only());
        }
        Column present = input.add(Literal.TRUE, "present");
        for (AggregateCall call : written) {
            calls.add(
                    call.arguments().isEmpty()
                            ? new AggregateCall(call.function(), List.of(present), false, call.result())
                            : onColumns(call, input));
        }
        Column size = allocator.allocate("count(*)", SqlType.BIGINT);
        calls.add(new AggregateCall("count", List.of(present), false, size));
        Expr hasRows = new Comparison(Comparison.Operator.GREATER, size, Literal.of(0, SqlType.BIGINT)).toExpr();
        Expr isTotal = Comparison.equal(setNumber, Literal.of(emptySet, SqlType.INT));
        return new Filter(aggregate(withNullRow(input.only())), Or.of(List.of(hasRows, isTotal)));
    }

    /** The call with arguments that are computed before the rows are repeated. Constant parameters stay. */
    private static AggregateCall onColumns(AggregateCall call, Projection input) {
        int parameters = Aggregates.declaration(call.function()).parameters().size();
        List<Expr> columns = new ArrayList<>();
        for (Expr argument : call.arguments()) {
            boolean isParameter = !columns.isEmpty() && columns.size() <= parameters;
            columns.add(isParameter ? argument : input.add(argument, ExprText.nameOf(argument)));
        }
        return call.withArguments(columns);
    }

    /** Makes the keys and calls read the union's columns. */
    private Plan withNullRow(Plan input) {
        List<Column> originals = input.outputs();
        List<Column> nulls = originals.stream().map(allocator::copyOf).toList();
        Map<Column, Column> renaming = new LinkedHashMap<>();
        originals.forEach(column -> renaming.put(column, allocator.copyOf(column)));
        keysBefore.replaceAll((_, column) -> renaming.getOrDefault(column, column));
        calls.replaceAll(call -> call.withArguments(call.arguments().stream()
                .map(argument -> argument.substitute(renaming))
                .toList()));
        List<Expr> row = nulls.stream()
                .<Expr>map(column -> Literal.nullOf(column.type()))
                .toList();
        return new UnionAll(
                List.of(input, new Values(nulls, List.of(row))),
                List.of(originals, nulls),
                List.copyOf(renaming.values()));
    }

    private Plan aggregate(Plan input) {
        keysBefore.forEach((key, column) -> keysAfter.put(
                key, sets.stream().allMatch(set -> set.contains(key)) ? column : allocator.copyOf(column)));
        List<Column> groupKeys = new ArrayList<>(keysAfter.values());
        groupKeys.add(setNumber);
        groupKeys.addAll(flags.results());
        Set<Column> arguments = new LinkedHashSet<>();
        calls.forEach(call -> call.arguments().forEach(argument -> argument.addColumnsTo(arguments)));
        groupKeys.forEach(arguments::remove);
        List<List<Expr>> projections = new ArrayList<>();
        for (Set<Expr> set : sets) {
            List<Expr> row = new ArrayList<>();
            keysBefore.forEach((key, column) -> row.add(set.contains(key) ? column : Literal.nullOf(column.type())));
            row.add(Literal.of(projections.size(), SqlType.INT));
            flags.valuesIn(set, keysBefore.keySet()).forEach(flag -> row.add(flag.value()));
            row.addAll(arguments);
            projections.add(row);
        }
        List<Column> outputs =
                Stream.concat(groupKeys.stream(), arguments.stream()).toList();
        return new Aggregate(new Expand(input, projections, outputs), groupKeys, calls);
    }
}
