package io.nyala.planner.rule;

import io.nyala.metadata.table.PartitionDescriptor;
import io.nyala.planner.expression.Column;
import io.nyala.planner.expression.Expr;
import io.nyala.planner.expression.Literal;
import io.nyala.planner.logical.Filter;
import io.nyala.planner.logical.PartitionValues;
import io.nyala.planner.logical.Plan;
import io.nyala.planner.logical.Scan;
import io.nyala.planner.simplify.Simplifier;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;

/** A scan loses the partitions whose values fail its filter, and the filter the conjuncts that all others pass. */
public final class PrunePartitions implements Rule {
    @Override
    public Optional<Plan> apply(Plan plan) {
        if (!(plan instanceof Filter(Scan scan, List<Expr> conjuncts))
                || !scan.table().isPartitioned()) {
            return Optional.empty();
        }
        Map<Column, Integer> keys = partitionKeys(scan);
        List<Expr> tests = conjuncts.stream()
                .filter(conjunct -> conjunct.readsAnyOf(keys.keySet()))
                .toList();
        if (tests.isEmpty()) {
            return Optional.empty();
        }
        Set<Expr> alwaysTrue = new HashSet<>(tests);
        List<PartitionDescriptor> kept = new ArrayList<>();
        for (PartitionDescriptor partition : scan.partitions()) {
            List<Expr> outcomes = evaluate(tests, keys, PartitionValues.of(scan.table(), partition));
            if (!outcomes.contains(Literal.FALSE) && !outcomes.contains(Literal.UNKNOWN)) {
                kept.add(partition);
                IntStream.range(0, tests.size())
                        .filter(i -> !outcomes.get(i).equals(Literal.TRUE))
                        .forEach(i -> alwaysTrue.remove(tests.get(i)));
            }
        }
        if (kept.size() == scan.partitions().size() && alwaysTrue.isEmpty()) {
            return Optional.empty();
        }
        List<Expr> remaining = conjuncts.stream()
                .filter(conjunct -> !alwaysTrue.contains(conjunct))
                .toList();
        return Optional.of(Filter.of(scan.withPartitions(kept), remaining));
    }

    /** The scan's partition columns, each with its position among a partition's values. */
    private static Map<Column, Integer> partitionKeys(Scan scan) {
        Map<Column, Integer> keys = new HashMap<>();
        for (int i = 0; i < scan.outputs().size(); i++) {
            int position = scan.positions().get(i) - scan.table().dataColumns().size();
            if (position >= 0 && scan.virtualColumn(i).isEmpty()) {
                keys.put(scan.outputs().get(i), position);
            }
        }
        return keys;
    }

    private static List<Expr> evaluate(List<Expr> tests, Map<Column, Integer> keys, List<Literal> values) {
        Map<Column, Expr> bindings = new HashMap<>();
        keys.forEach((column, position) -> bindings.put(column, values.get(position)));
        return Conjuncts.substitute(tests, bindings).stream()
                .map(Simplifier::simplify)
                .toList();
    }
}
