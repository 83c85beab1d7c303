package io.nyala.planner.fragment;

import io.nyala.metadata.function.UserCode;
import io.nyala.metadata.type.SqlType;
import io.nyala.planner.expression.Column;
import io.nyala.planner.expression.Expr;
import io.nyala.planner.expression.UserCall;
import io.nyala.planner.fragment.FragmentedPlan.Stage;
import io.nyala.planner.logical.Aggregate;
import io.nyala.planner.logical.AggregateCall;
import io.nyala.planner.logical.Apply;
import io.nyala.planner.logical.CatalogRows;
import io.nyala.planner.logical.Change;
import io.nyala.planner.logical.Exchange;
import io.nyala.planner.logical.Expand;
import io.nyala.planner.logical.Filter;
import io.nyala.planner.logical.Join;
import io.nyala.planner.logical.JoinKeys;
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
import io.nyala.planner.runtimefilter.PlannedFilter;
import io.nyala.proto.PlanProto;
import io.nyala.proto.PlanProto.Fragment;
import io.nyala.proto.PlanProto.PlanNode;
import io.nyala.proto.PlanProto.RuntimeFilterSource;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** Writes the stages of a plan as the fragments of {@code plan.proto}. */
public final class FragmentEncoder {
    private final FragmentedPlan plan;

    private FragmentEncoder(FragmentedPlan plan) {
        this.plan = plan;
    }

    public static List<Fragment> encode(FragmentedPlan plan) {
        return plan.stages().stream().map(new FragmentEncoder(plan)::fragment).toList();
    }

    private Fragment fragment(Stage stage) {
        Fragment.Builder fragment = Fragment.newBuilder()
                .setId(stage.id())
                .setRoot(node(stage.root()))
                .setPlacement(stage.onExecutors() ? Fragment.Placement.EXECUTORS : Fragment.Placement.COORDINATOR);
        Plan receiver = stage.receiver().map(Operator::plan).orElse(null);
        if (receiver instanceof SharedRows) {
            fragment.setOutput(Fragment.Output.SHARED);
        } else if (receiver instanceof Exchange exchange) {
            fragment.setOutput(
                            exchange.kind() == Exchange.Kind.SHUFFLE
                                    ? Fragment.Output.PARTITIONED
                                    : Fragment.Output.BROADCAST)
                    .addAllPartitionKeys(new RowLayout(stage.root().layout()).positionsOf(exchange.keys()));
        }
        Set<UserCode> codes = new LinkedHashSet<>();
        for (Operator operator : stage.root().inFragment()) {
            operator.conjuncts().forEach(conjunct -> addUserCode(conjunct, codes));
            operator.plan().expressions().forEach(expression -> addUserCode(expression, codes));
        }
        codes.forEach(code -> fragment.addUserCode(code.toProto()));
        return fragment.build();
    }

    private static void addUserCode(Expr expression, Set<UserCode> codes) {
        if (expression instanceof UserCall call) {
            codes.add(call.code());
        }
        expression.operands().forEach(operand -> addUserCode(operand, codes));
    }

    private PlanNode node(Operator operator) {
        PlanNode.Builder node = PlanNode.newBuilder()
                .setId(operator.id())
                .setEstimatedRows(operator.estimate().rows());
        operator.layout().forEach(column -> node.addOutputTypes(column.type().toProto()));
        if (!operator.readsFragment()) {
            operator.inputs().forEach(input -> node.addInputs(node(input)));
        }
        RowLayout input = new RowLayout(
                operator.inputs().isEmpty()
                        ? List.of()
                        : operator.inputs().getFirst().layout());
        switch (operator.plan()) {
            case Scan scan -> node.setScan(scan(scan, operator));
            case Values values -> node.getValuesBuilder().addAllRows(input.encodeRows(values.rows()));
            case Filter filter -> node.getFilterBuilder().addAllConjuncts(input.encode(filter.conjuncts()));
            case Project project ->
                node.getProjectBuilder().addAllExpressions(input.encode(computed(project, operator)));
            case Join join -> node.setJoin(join(join, operator));
            case Aggregate aggregate -> node.setAggregate(aggregate(aggregate, input));
            case Sort sort -> node.setSort(sort(sort, input));
            case Window window -> node.setWindow(WindowEncoder.encode(window, input));
            case RankLimit limit -> node.setRankLimit(WindowEncoder.encode(limit, input));
            case Limit limit -> limit.count().ifPresent(node.getLimitBuilder().setOffset(limit.offset())::setCount);
            case UnionAll _ -> node.setUnionAll(PlanProto.UnionAll.getDefaultInstance());
            case Expand expand -> node.getExpandBuilder().addAllProjections(input.encodeRows(expand.projections()));
            case Exchange _, SharedRows _ ->
                node.getExchangeBuilder()
                        .setSourceFragment(plan.sourceOf(operator).id());
            case Write write -> node.setWrite(WriteEncoder.encode(write, input));
            case Change change -> node.setChange(WriteEncoder.encode(change, input));
            case Unnest unnest -> node.setUnnest(NestedEncoder.unnest(unnest, operator));
            case Subplan subplan -> node.setSubplan(NestedEncoder.subplan(subplan, operator));
            case ParentRows parents -> node.getParentRowsBuilder().addAllColumns(parents.positions());
            case CatalogRows _, Apply _, LateralJoin _ ->
                throw new IllegalArgumentException("cannot run " + operator.plan());
        }
        return node.build();
    }

    private static List<Expr> computed(Project project, Operator operator) {
        Map<Column, Expr> definitions = project.definitions();
        return operator.layout().stream()
                .map(column -> column.substitute(definitions))
                .toList();
    }

    private PlanProto.Scan.Builder scan(Scan scan, Operator operator) {
        RowLayout read = new RowLayout(scan.outputs());
        PlanProto.Scan.Builder proto = ScanSources.describe(scan.table(), scan.positions())
                .addAllConjuncts(read.encode(operator.conjuncts()))
                .addAllOutputs(read.positionsOf(operator.layout()));
        scan.outputs().forEach(column -> proto.addColumnTypes(column.type().toProto()));
        operator.summary()
                .ifPresent(summary -> proto.getSummaryBuilder()
                        .addAllExtremes(read.positionsOf(List.copyOf(summary.extremes())))
                        .addAllCounted(read.positionsOf(List.copyOf(summary.counted())))
                        .setCountsRows(summary.countsRows()));
        for (FragmentedPlan.AppliedFilter applied : plan.filtersOn(scan)) {
            proto.addRuntimeFiltersBuilder()
                    .setId(applied.filter().id())
                    .setColumn(read.positionOf(applied.column()))
                    .setScope(scopeOf(applied.filter()));
        }
        return proto;
    }

    private PlanProto.Join.Builder join(Join join, Operator operator) {
        List<Column> leftColumns = operator.inputs().getFirst().layout();
        List<Column> rightColumns = operator.inputs().getLast().layout();
        RowLayout right = new RowLayout(rightColumns);
        RowLayout all = new RowLayout(Stream.of(leftColumns.stream(), rightColumns.stream(), join.mark().stream())
                .flatMap(part -> part)
                .toList());
        JoinKeys split = JoinKeys.of(join);
        PlanProto.Join.Builder proto = PlanProto.Join.newBuilder()
                .setKind(kindOf(join))
                .setNullAware(join.kind().isNullAware())
                .addAllResidual(all.encode(split.residual()))
                .addAllOutputs(all.positionsOf(operator.layout()));
        for (JoinKeys.Key key : split.keys()) {
            proto.addKeysBuilder()
                    .setLeft(all.positionOf(key.left()))
                    .setRight(right.positionOf(key.right()))
                    .setNullSafe(key.nullSafe());
        }
        for (PlannedFilter filter : plan.filtersFrom(join)) {
            proto.addRuntimeFiltersBuilder()
                    .setId(filter.id())
                    .setKey(filter.key())
                    .setScope(scopeOf(filter))
                    .setEstimatedValues((long) Math.ceil(filter.values()));
        }
        return proto;
    }

    private static PlanProto.Join.Kind kindOf(Join join) {
        return switch (join.kind()) {
            case NULL_AWARE_ANTI -> PlanProto.Join.Kind.LEFT_ANTI;
            case NULL_AWARE_MARK -> PlanProto.Join.Kind.LEFT_MARK;
            default -> PlanProto.Join.Kind.valueOf(join.kind().name());
        };
    }

    private static RuntimeFilterSource.Scope scopeOf(PlannedFilter filter) {
        return filter.local() ? RuntimeFilterSource.Scope.LOCAL : RuntimeFilterSource.Scope.GLOBAL;
    }

    private static PlanProto.Aggregate.Builder aggregate(Aggregate aggregate, RowLayout input) {
        PlanProto.Aggregate.Builder proto = PlanProto.Aggregate.newBuilder()
                .setStep(PlanProto.Aggregate.Step.valueOf(aggregate.step().name()))
                .addAllKeys(input.positionsOf(aggregate.keys()));
        for (AggregateCall call : aggregate.calls()) {
            proto.addCallsBuilder()
                    .setFunction(call.function())
                    .addAllArgumentTypes(
                            call.argumentTypes().stream().map(SqlType::toProto).toList())
                    .addAllInputs(input.positionsOf(call.arguments()));
        }
        return proto;
    }

    private static PlanProto.Sort.Builder sort(Sort sort, RowLayout input) {
        PlanProto.Sort.Builder proto = PlanProto.Sort.newBuilder();
        sort.keys().forEach(key -> proto.addKeys(input.encode(key)));
        sort.limit().ifPresent(proto::setLimit);
        return proto;
    }
}
