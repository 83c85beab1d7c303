package io.nyala.planner.fragment;

import io.nyala.planner.cost.Estimator;
import io.nyala.planner.expression.Column;
import io.nyala.planner.expression.Expr;
import io.nyala.planner.logical.Aggregate;
import io.nyala.planner.logical.Assignment;
import io.nyala.planner.logical.Filter;
import io.nyala.planner.logical.Join;
import io.nyala.planner.logical.Plan;
import io.nyala.planner.logical.Project;
import io.nyala.planner.logical.Scan;
import io.nyala.planner.logical.SharedRows;
import io.nyala.planner.logical.Subplan;
import io.nyala.planner.logical.UnionAll;
import io.nyala.planner.logical.Unnest;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;

/** Turns a plan into operators, which it numbers from the leaves up. */
final class OperatorBuilder {
    private final Estimator estimator;
    private final Map<Integer, Operator> sharedBodies = new HashMap<>();
    private int nextId;

    OperatorBuilder(Estimator estimator) {
        this.estimator = estimator;
    }

    /** An operator that puts out exactly these columns of the plan, in this order. */
    Operator build(Plan plan, List<Column> layout) {
        if (plan instanceof Project project && project.assignments().stream().allMatch(Assignment::isPassThrough)) {
            return build(project.input(), layout);
        }
        Operator operator = build(plan);
        if (operator.layout().equals(layout)) {
            return operator;
        }
        boolean picksOutputs = switch (operator.plan()) {
            case Scan _, Join _, Unnest _, Subplan _ -> true;
            default -> false;
        };
        if (operator.plan() instanceof Project
                || (picksOutputs && Set.copyOf(layout).size() == layout.size())) {
            return operator.withLayout(layout);
        }
        return operator(Project.keep(plan, layout), layout, List.of(operator));
    }

    private Operator build(Plan plan) {
        return switch (plan) {
            case Filter(Scan scan, List<Expr> conjuncts) ->
                new Operator(
                        nextId++, scan, conjuncts, Optional.empty(), scan.outputs(), List.of(), estimator.of(plan));
            case Project project
            when project.assignments().stream().allMatch(Assignment::isPassThrough) ->
                build(project.input(), project.outputs());
            case Aggregate aggregate -> {
                Operator input = build(aggregate.input());
                yield operator(plan, plan.outputs(), List.of(input.withSummary(ScanSummary.of(aggregate, input))));
            }
            case Subplan subplan ->
                operator(
                        subplan,
                        subplan.outputs(),
                        List.of(build(subplan.input()), build(subplan.body(), subplan.results())));
            case SharedRows shared -> operator(shared, shared.outputs(), List.of(bodyOf(shared)));
            case UnionAll union ->
                operator(
                        union,
                        union.outputs(),
                        IntStream.range(0, union.inputs().size())
                                .mapToObj(i -> build(
                                        union.inputs().get(i), union.sources().get(i)))
                                .toList());
            default ->
                operator(
                        plan,
                        plan.outputs(),
                        plan.inputs().stream().map(this::build).toList());
        };
    }

    private Operator bodyOf(SharedRows shared) {
        Operator body = sharedBodies.get(shared.id());
        if (body == null) {
            body = build(shared.body(), shared.body().outputs());
            sharedBodies.put(shared.id(), body);
        }
        return body;
    }

    private Operator operator(Plan plan, List<Column> layout, List<Operator> inputs) {
        return new Operator(nextId++, plan, List.of(), Optional.empty(), layout, inputs, estimator.of(plan));
    }
}
