package io.nyala.planner;

import static java.util.stream.Collectors.toSet;
import static org.assertj.core.api.Assertions.assertThat;

import io.nyala.columns.Value;
import io.nyala.metadata.error.ErrorCode;
import io.nyala.metadata.error.NyalaException;
import io.nyala.proto.PlanProto;
import io.nyala.proto.PlanProto.Fragment;
import io.nyala.proto.PlanProto.PlanNode;
import io.nyala.proto.PlanProto.RuntimeFilterSource;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Runs fragments on imaginary hosts, a row at a time, to the letter of {@code plan.proto}. Runtime filters are exact. */
final class ClusterSimulation {
    private static final int MAX_ROWS = 2000;

    private record Instance(int host, int hosts) {}

    private record Run(int node, Instance instance) {}

    /** A GLOBAL filter belongs to no host. */
    private record FilterCopy(int id, int host) {
        static FilterCopy of(int id, RuntimeFilterSource.Scope scope, Instance instance) {
            return new FilterCopy(id, scope == RuntimeFilterSource.Scope.LOCAL ? instance.host() : -1);
        }
    }

    private final DistributedPlan plan;
    private final Map<String, List<List<Value>>> tables;
    private final int executors;
    private final Map<Run, List<List<Value>>> finished = new HashMap<>();
    private final Map<FilterCopy, Set<Value>> filters = new HashMap<>();

    private ClusterSimulation(DistributedPlan plan, Map<String, List<List<Value>>> tables, int executors) {
        this.plan = plan;
        this.tables = tables;
        this.executors = executors;
    }

    static List<List<Value>> run(DistributedPlan plan, Map<String, List<List<Value>>> tables, int executors) {
        assertThat(plan.resultFragment().getPlacement()).isEqualTo(Fragment.Placement.COORDINATOR);
        return new ClusterSimulation(plan, tables, executors)
                .onAllHosts(plan.resultFragment().getRoot(), 1);
    }

    private List<List<Value>> onAllHosts(PlanNode node, int hosts) {
        return IntStream.range(0, hosts)
                .boxed()
                .flatMap(host -> rows(node, new Instance(host, hosts)).stream())
                .toList();
    }

    private List<List<Value>> rows(PlanNode node, Instance instance) {
        Run run = new Run(node.getId(), instance);
        List<List<Value>> rows = finished.get(run);
        if (rows == null) {
            rows = compute(node, instance).limit(MAX_ROWS).toList();
            if (rows.size() == MAX_ROWS) {
                throw new NyalaException(ErrorCode.MEMORY_LIMIT_EXCEEDED, "too many rows for nested loops");
            }
            rows.forEach(row -> assertThat(row.size()).isEqualTo(node.getOutputTypesCount()));
            finished.put(run, rows);
        }
        return rows;
    }

    private Stream<List<Value>> compute(PlanNode node, Instance instance) {
        Stream<List<Value>> input = node.getInputsList().stream().flatMap(child -> rows(child, instance).stream());
        return switch (node.getOperationCase()) {
            case SCAN -> scan(node.getScan(), instance);
            case VALUES -> expand(List.of(), node.getValues().getRowsList());
            case FILTER ->
                input.filter(
                        row -> new RowEvaluator(row).passes(node.getFilter().getConjunctsList()));
            case PROJECT ->
                input.map(
                        row -> new RowEvaluator(row).evaluate(node.getProject().getExpressionsList()));
            case JOIN -> join(node, instance);
            case AGGREGATE -> SimulatedAggregate.run(node.getAggregate(), input.toList());
            case SORT ->
                input.sorted(order(node.getSort()))
                        .limit(node.getSort().hasLimit() ? node.getSort().getLimit() : Long.MAX_VALUE);
            case LIMIT ->
                input.skip(node.getLimit().getOffset())
                        .limit(node.getLimit().hasCount() ? node.getLimit().getCount() : Long.MAX_VALUE);
            case UNION_ALL -> input;
            case EXPAND -> input.flatMap(row -> expand(row, node.getExpand().getProjectionsList()));
            case EXCHANGE -> receive(plan.fragments().get(node.getExchange().getSourceFragment()), instance);
            case OPERATION_NOT_SET -> throw new AssertionError(node);
        };
    }

    private Stream<List<Value>> scan(PlanProto.Scan scan, Instance instance) {
        List<List<Value>> table = Objects.requireNonNull(tables.get(scan.getTable()));
        return IntStream.range(0, table.size())
                .filter(i -> i % instance.hosts() == instance.host())
                .mapToObj(i -> pick(table.get(i), scan.getColumnsList()))
                .filter(row -> new RowEvaluator(row).passes(scan.getConjunctsList()))
                .filter(row -> scan.getRuntimeFiltersList().stream()
                        .allMatch(target -> Objects.requireNonNull(
                                        filters.get(FilterCopy.of(target.getId(), target.getScope(), instance)))
                                .contains(row.get(target.getColumn()))))
                .map(row -> pick(row, scan.getOutputsList()));
    }

    private Stream<List<Value>> join(PlanNode node, Instance instance) {
        PlanProto.Join join = node.getJoin();
        List<List<Value>> right = rows(node.getInputs(1), instance);
        for (RuntimeFilterSource source : join.getRuntimeFiltersList()) {
            boolean local = source.getScope() == RuntimeFilterSource.Scope.LOCAL;
            Set<Value> values = (local ? right : onAllHosts(node.getInputs(1), instance.hosts()))
                    .stream()
                            .map(row -> row.get(join.getKeys(source.getKey()).getRight()))
                            .filter(value -> !value.isNull())
                            .collect(toSet());
            filters.put(FilterCopy.of(source.getId(), source.getScope(), instance), values);
        }
        return new SimulatedJoin(node, rows(node.getInputs(0), instance), right)
                .run()
                .map(row -> pick(row, join.getOutputsList()));
    }

    private Stream<List<Value>> receive(Fragment source, Instance instance) {
        int senders = source.getPlacement() == Fragment.Placement.EXECUTORS ? executors : 1;
        return onAllHosts(source.getRoot(), senders).stream()
                .filter(row -> source.getOutput() == Fragment.Output.BROADCAST
                        || Math.floorMod(
                                        pick(row, source.getPartitionKeysList()).hashCode(), instance.hosts())
                                == instance.host());
    }

    private static Stream<List<Value>> expand(List<Value> row, List<PlanProto.ExpressionList> projections) {
        return projections.stream().map(projection -> new RowEvaluator(row).evaluate(projection.getItemsList()));
    }

    private static Comparator<List<Value>> order(PlanProto.Sort sort) {
        Comparator<List<Value>> order = (_, _) -> 0;
        for (PlanProto.SortKey key : sort.getKeysList()) {
            order = order.thenComparing(row -> row.get(key.getColumn()).isNull() != key.getNullsFirst())
                    .thenComparing(
                            row -> row.get(key.getColumn()),
                            key.getDescending() ? Comparator.<Value>reverseOrder() : Comparator.<Value>naturalOrder());
        }
        return order;
    }

    static List<Value> pick(List<Value> row, List<Integer> positions) {
        return positions.stream().map(row::get).toList();
    }
}
