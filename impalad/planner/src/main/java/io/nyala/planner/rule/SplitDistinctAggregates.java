package io.nyala.planner.rule;

import io.nyala.metadata.type.SqlType;
import io.nyala.planner.expression.Case;
import io.nyala.planner.expression.Column;
import io.nyala.planner.expression.ColumnAllocator;
import io.nyala.planner.expression.Comparison;
import io.nyala.planner.expression.Expr;
import io.nyala.planner.expression.ExprText;
import io.nyala.planner.expression.Literal;
import io.nyala.planner.logical.Aggregate;
import io.nyala.planner.logical.AggregateCall;
import io.nyala.planner.logical.AggregateCalls;
import io.nyala.planner.logical.Assignment;
import io.nyala.planner.logical.Expand;
import io.nyala.planner.logical.Plan;
import io.nyala.planner.logical.Project;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * {@code count(DISTINCT x) GROUP BY k} becomes {@code count(x) GROUP BY k} over {@code GROUP BY k, x}.
 *
 * <p>With several sets of DISTINCT arguments, or with plain calls too, an {@link Expand} repeats each row once for
 * each set, with NULL for the arguments of the others. The plain calls make one more set: the lower aggregation
 * computes them, and the upper one picks their results from that set's row.
 */
public final class SplitDistinctAggregates implements Rule {
    private final ColumnAllocator allocator;

    public SplitDistinctAggregates(ColumnAllocator allocator) {
        this.allocator = allocator;
    }

    @Override
    public Optional<Plan> apply(Plan plan) {
        if (!(plan instanceof Aggregate aggregate) || aggregate.calls().stream().noneMatch(AggregateCall::distinct)) {
            return Optional.empty();
        }
        Map<List<Expr>, List<AggregateCall>> distinct = new LinkedHashMap<>();
        List<AggregateCall> plain = new ArrayList<>();
        for (AggregateCall call : aggregate.calls()) {
            (call.distinct() ? distinct.computeIfAbsent(call.arguments(), _ -> new ArrayList<>()) : plain)
                    .add(new AggregateCall(call.function(), call.arguments(), false, call.result()));
        }
        List<List<AggregateCall>> sets = List.copyOf(distinct.values());
        return Optional.of(
                sets.size() == 1 && plain.isEmpty()
                        ? nest(aggregate, sets.getFirst())
                        : expand(aggregate, sets, plain));
    }

    private Plan nest(Aggregate aggregate, List<AggregateCall> calls) {
        Precomputation computed = new Precomputation(allocator);
        List<Column> arguments =
                calls.getFirst().arguments().stream().map(computed::columnFor).toList();
        List<Column> keys =
                Stream.concat(aggregate.keys().stream(), arguments.stream()).toList();
        Plan unique = new Aggregate(computed.addTo(aggregate.input()), keys, List.of());
        return new Aggregate(
                unique,
                aggregate.keys(),
                calls.stream().map(call -> call.withArguments(arguments)).toList());
    }

    private Plan expand(Aggregate aggregate, List<List<AggregateCall>> sets, List<AggregateCall> plain) {
        int plainSet = sets.size();
        Expansion expansion = new Expansion(aggregate.keys(), plain.isEmpty() ? plainSet : plainSet + 1);
        List<Column> lowerKeys = new ArrayList<>(expansion.outputs);
        List<AggregateCall> lower = new ArrayList<>();
        List<AggregateCall> upper = new ArrayList<>();
        for (int set = 0; set < sets.size(); set++) {
            List<Column> arguments =
                    expansion.onlyIn(set, sets.get(set).getFirst().arguments());
            lowerKeys.addAll(arguments);
            sets.get(set).forEach(call -> upper.add(call.withArguments(arguments)));
        }
        Expr inPlainSet = Comparison.equal(expansion.set, Literal.of(plainSet, SqlType.INT));
        List<Assignment> results = new ArrayList<>();
        for (AggregateCall call : plain) {
            Column perSet = allocator.copyOf(call.result());
            Column picked = allocator.copyOf(call.result());
            lower.add(new AggregateCall(
                    call.function(), List.copyOf(expansion.onlyIn(plainSet, call.arguments())), false, perSet));
            upper.add(new AggregateCall("any_value", List.of(Case.when(inPlainSet, perSet)), false, picked));
            results.add(new Assignment(call.result(), AggregateCalls.orEmptyResult(call, picked)));
        }
        Plan unique = new Aggregate(
                new Expand(aggregate.input(), expansion.projections, expansion.outputs), lowerKeys, lower);
        return Project.extend(new Aggregate(unique, aggregate.keys(), upper), results);
    }

    /** The projections of an Expand under construction. They begin with the keys and the number of the set. */
    private final class Expansion {
        final Column set = allocator.allocate("distinct_set", SqlType.INT);
        final List<Column> outputs;
        final List<List<Expr>> projections = new ArrayList<>();

        Expansion(List<Column> keys, int sets) {
            outputs = new ArrayList<>(keys);
            outputs.add(set);
            for (int i = 0; i < sets; i++) {
                projections.add(new ArrayList<>(keys));
                projections.getLast().add(Literal.of(i, SqlType.INT));
            }
        }

        /** New columns that have these values in one set and NULL in the others. */
        List<Column> onlyIn(int owner, List<Expr> values) {
            List<Column> columns = new ArrayList<>();
            for (Expr value : values) {
                columns.add(allocator.allocate(ExprText.nameOf(value), value.type()));
                for (int i = 0; i < projections.size(); i++) {
                    projections.get(i).add(i == owner ? value : Literal.nullOf(value.type()));
                }
            }
            outputs.addAll(columns);
            return columns;
        }
    }
}
