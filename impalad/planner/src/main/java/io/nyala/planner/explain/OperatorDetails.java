package io.nyala.planner.explain;

import static java.util.stream.Collectors.joining;

import io.nyala.metadata.type.Field;
import io.nyala.planner.expression.Column;
import io.nyala.planner.expression.Expr;
import io.nyala.planner.expression.ExprText;
import io.nyala.planner.fragment.FragmentedPlan;
import io.nyala.planner.fragment.Operator;
import io.nyala.planner.logical.Aggregate;
import io.nyala.planner.logical.AggregateCall;
import io.nyala.planner.logical.Change;
import io.nyala.planner.logical.Expand;
import io.nyala.planner.logical.Filter;
import io.nyala.planner.logical.Join;
import io.nyala.planner.logical.JoinKeys;
import io.nyala.planner.logical.Project;
import io.nyala.planner.logical.RankLimit;
import io.nyala.planner.logical.Scan;
import io.nyala.planner.logical.Sort;
import io.nyala.planner.logical.SortKey;
import io.nyala.planner.logical.Values;
import io.nyala.planner.logical.Window;
import io.nyala.planner.logical.Write;
import io.nyala.planner.runtimefilter.PlannedFilter;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;

/** The lines that EXPLAIN shows under an operator's title. */
final class OperatorDetails {
    private static final int EXTENDED = 2;
    private static final int VERBOSE = 3;
    private static final List<String> COUNT_UNITS = List.of("", "K", "M", "G", "T", "P");
    private static final List<String> BYTE_UNITS = List.of("B", "KB", "MB", "GB", "TB", "PB");

    private final List<String> lines = new ArrayList<>();

    private OperatorDetails() {}

    static List<String> of(Operator operator, FragmentedPlan plan, int level) {
        OperatorDetails details = new OperatorDetails();
        switch (operator.plan()) {
            case Scan scan -> details.addScan(scan, operator, plan.filtersOn(scan));
            case Filter filter -> details.add("predicates", filter.conjuncts(), ExprText::of);
            case Join join -> details.addJoin(join, plan.filtersFrom(join));
            case Aggregate aggregate -> {
                details.add("output", aggregate.calls(), call -> describe(call, aggregate.step()));
                details.add("group by", aggregate.keys(), ExprText::of);
            }
            case Sort sort -> details.add("order by", sort.keys(), OperatorDetails::describe);
            case Window window -> {
                details.add("functions", window.calls(), call -> call.result().name());
                details.addWindow(window.partition(), window.order());
            }
            case RankLimit limit -> details.addWindow(limit.partition(), limit.order());
            case Project project
            when level >= VERBOSE -> details.add("expressions", project.expressions(), ExprText::of);
            case Values values when level >= VERBOSE -> details.add("rows", values.rows(), OperatorDetails::describe);
            case Expand expand -> details.add("projections", expand.projections(), OperatorDetails::describe);
            case Write write -> details.add("partition keys", write.partitionKeys(), ExprText::of);
            case Change change -> {
                details.add(
                        "columns written",
                        change.row().values().isEmpty()
                                ? List.<Field>of()
                                : change.target().fields(),
                        Field::name);
                details.add("identity", change.row().identity(), ExprText::of);
                details.add("clustered by", change.arrangement().clustering(), ExprText::of);
            }
            default -> {}
        }
        if (level >= EXTENDED) {
            details.add("columns", operator.layout(), column -> column.name() + " " + column.type());
        }
        double rowSize = operator.layout().stream()
                .mapToDouble(column -> operator.estimate().column(column).width())
                .sum();
        details.lines.add("row-size=" + scaled(rowSize, 1024, BYTE_UNITS) + " cardinality="
                + scaled(operator.estimate().rows(), 1000, COUNT_UNITS));
        return details.lines;
    }

    private void addScan(Scan scan, Operator operator, List<FragmentedPlan.AppliedFilter> filters) {
        int files = scan.partitions().stream()
                .mapToInt(partition -> partition.files().size())
                .sum();
        lines.add((scan.table().source().isPresent() ? "pieces=" : "partitions=")
                + scan.partitions().size() + " files=" + files + " size="
                + scaled((double) scan.totalBytes(), 1024, BYTE_UNITS));
        add(
                "nested columns",
                scan.outputs().stream()
                        .filter(column -> column.type().isNested())
                        .toList(),
                column -> column.name() + " " + column.type());
        add("predicates", operator.conjuncts(), ExprText::of);
        add("offered to the source", scan.offered(), ConditionText::of);
        operator.summary().ifPresent(_ -> lines.add("from footers where they are exact"));
        add(
                "runtime filters",
                filters,
                applied -> name(applied.filter()) + " -> " + applied.column().name());
    }

    private void addJoin(Join join, List<PlannedFilter> filters) {
        JoinKeys split = JoinKeys.of(join);
        add("hash predicates", split.keys(), key -> ExprText.of(key.toExpr()));
        add("other predicates", split.residual(), ExprText::of);
        add(
                "runtime filters",
                filters,
                filter -> name(filter) + " <- "
                        + ExprText.of(split.keys().get(filter.key()).right()));
    }

    private void addWindow(List<Column> partition, List<SortKey> order) {
        add("partition by", partition, ExprText::of);
        add("order by", order, OperatorDetails::describe);
    }

    private <T> void add(String heading, List<T> items, Function<T, String> text) {
        if (!items.isEmpty()) {
            lines.add(heading + ": " + items.stream().map(text).collect(joining(", ")));
        }
    }

    private static String name(PlannedFilter filter) {
        return String.format(Locale.ROOT, "RF%03d%s", filter.id(), filter.local() ? "" : "[global]");
    }

    private static String describe(AggregateCall call, Aggregate.Step step) {
        if (step == Aggregate.Step.FINAL || step == Aggregate.Step.INTERMEDIATE) {
            return "merge(" + call.result().name() + ")";
        }
        return call.function() + "(" + (call.arguments().isEmpty() ? "*" : ExprText.list(call.arguments())) + ")";
    }

    private static String describe(SortKey key) {
        String nulls = key.nullsFirst() ? " NULLS FIRST" : " NULLS LAST";
        return key.column().name()
                + (key.descending() ? " DESC" : " ASC")
                + (key.nullsFirst() == key.descending() ? "" : nulls);
    }

    private static String describe(List<Expr> row) {
        return "(" + ExprText.list(row) + ")";
    }

    private static String scaled(double amount, int base, List<String> units) {
        double value = amount;
        int unit = 0;
        while (value >= base && unit < units.size() - 1) {
            value /= base;
            unit++;
        }
        return String.format(Locale.ROOT, unit == 0 ? "%.0f%s" : "%.2f%s", value, units.get(unit));
    }
}
