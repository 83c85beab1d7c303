package io.nyala.planner.cost;

import io.nyala.metadata.type.SqlType;
import io.nyala.planner.expression.And;
import io.nyala.planner.expression.Call;
import io.nyala.planner.expression.Calls;
import io.nyala.planner.expression.Column;
import io.nyala.planner.expression.Comparison;
import io.nyala.planner.expression.Comparison.Operator;
import io.nyala.planner.expression.Expr;
import io.nyala.planner.expression.InList;
import io.nyala.planner.expression.IsNull;
import io.nyala.planner.expression.Literal;
import io.nyala.planner.expression.Numbers;
import io.nyala.planner.expression.Or;
import java.math.BigDecimal;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;

/** Estimates what passes some conjuncts. They count as independent, but for the bounds of one value. */
public final class FilterEstimator {
    private static final double UNKNOWN_EQUALITY = 0.1;
    private static final double UNKNOWN_BOUND = 1.0 / 3;
    private static final double UNKNOWN_PREDICATE = 0.1;
    /** A range that seems to hold nothing more likely means stale statistics. */
    private static final double MIN_RANGE = 0.001;

    private final Estimate input;
    private final Map<Column, ColumnEstimate> narrowed = new HashMap<>();
    private final Map<Expr, Interval> bounds = new LinkedHashMap<>();
    private double selectivity = 1;

    private FilterEstimator(Estimate input, List<Expr> conjuncts) {
        this.input = input;
        conjuncts.forEach(this::add);
        bounds.forEach(this::addRange);
    }

    public static Estimate estimate(Estimate input, List<Expr> conjuncts) {
        if (conjuncts.isEmpty()) {
            return input;
        }
        FilterEstimator filter = new FilterEstimator(input, conjuncts);
        Map<Column, ColumnEstimate> columns = new HashMap<>(input.columns());
        columns.putAll(filter.narrowed);
        return Estimate.of(input.rows() * filter.selectivity, columns);
    }

    static double selectivity(Estimate input, List<Expr> conjuncts) {
        return new FilterEstimator(input, conjuncts).selectivity;
    }

    private void add(Expr conjunct) {
        switch (conjunct) {
            case Literal literal -> selectivity *= literal.equals(Literal.TRUE) ? 1 : 0;
            case InList(Expr value, List<Expr> items) -> addChoice(value, items.size());
            case IsNull(Expr operand) ->
                selectivity *= Math.max(MIN_RANGE, input.column(operand).nullFraction());
            case Or(List<Expr> terms) -> addAlternatives(terms);
            case Call call -> Comparison.match(call).ifPresentOrElse(this::addComparison, () -> addPredicate(call));
            default -> selectivity *= 0.5;
        }
    }

    /** A column that every alternative narrows has at most the values of all of them. */
    private void addAlternatives(List<Expr> terms) {
        List<FilterEstimator> alternatives = terms.stream()
                .map(term -> new FilterEstimator(input, And.conjuncts(term)))
                .toList();
        selectivity *= 1
                - alternatives.stream()
                        .mapToDouble(alternative -> 1 - alternative.selectivity)
                        .reduce(1, (a, b) -> a * b);
        for (Column column : alternatives.getFirst().narrowed.keySet()) {
            if (alternatives.stream().allMatch(alternative -> alternative.narrowed.containsKey(column))) {
                double values = alternatives.stream()
                        .mapToDouble(alternative -> Objects.requireNonNull(alternative.narrowed.get(column))
                                .domain())
                        .sum();
                narrowed.putIfAbsent(column, input.column(column).narrowedTo(values));
            }
        }
    }

    private double failing(Expr condition) {
        return 1 - selectivity(input, And.conjuncts(condition));
    }

    private void addPredicate(Call call) {
        selectivity *= Calls.negatedOperand(call)
                .map(operand -> Math.max(MIN_RANGE, failing(operand)))
                .orElse(UNKNOWN_PREDICATE);
    }

    private void addComparison(Comparison comparison) {
        Operator operator = comparison.operator();
        if (operator == Operator.NOT_EQUAL) {
            selectivity *= Math.max(0.5, 1 - equality(comparison));
        } else if (operator.isLowerBound() || operator.isUpperBound()) {
            addBound(comparison);
        } else if (comparison.right() instanceof Literal) {
            addChoice(comparison.left(), 1);
        } else {
            selectivity *= equality(comparison);
        }
    }

    private double equality(Comparison comparison) {
        return Math.min(
                shareOfOneValue(input.column(comparison.left())), shareOfOneValue(input.column(comparison.right())));
    }

    private static double shareOfOneValue(ColumnEstimate column) {
        return column.measured() ? 1 / column.domain() : Math.max(UNKNOWN_EQUALITY, 1 / column.domain());
    }

    private void addChoice(Expr value, int choices) {
        ColumnEstimate column = input.column(value);
        double share = shareOfOneValue(column);
        selectivity *= (1 - column.nullFraction())
                * (column.measured() ? Math.min(1, choices * share) : 1 - Math.pow(1 - share, choices));
        if (value instanceof Column narrowing) {
            narrowed.put(narrowing, column.narrowedTo(choices));
        }
    }

    private void addBound(Comparison comparison) {
        Optional<BigDecimal> number =
                comparison.right() instanceof Literal literal ? Numbers.valueOf(literal) : Optional.empty();
        if (number.isEmpty()) {
            selectivity *= UNKNOWN_BOUND;
            return;
        }
        double bound = number.get().doubleValue();
        Operator operator = comparison.operator();
        double step = operator == Operator.LESS || operator == Operator.GREATER
                ? stepOf(comparison.left().type())
                : 0;
        Interval allowed = operator.isUpperBound()
                ? new Interval(Double.NEGATIVE_INFINITY, bound - step)
                : new Interval(bound + step, Double.POSITIVE_INFINITY);
        bounds.merge(comparison.left(), allowed, Interval::intersect);
    }

    private void addRange(Expr value, Interval allowed) {
        ColumnEstimate column = input.column(value);
        Interval remaining = column.range().intersect(allowed);
        double share = allowed.isBounded() ? UNKNOWN_BOUND * UNKNOWN_BOUND : UNKNOWN_BOUND;
        if (column.range().isBounded()) {
            double step = Math.max(stepOf(value.type()), Double.MIN_NORMAL);
            double floor = remaining.length() < 0 ? MIN_RANGE : 1 / column.domain();
            share = Math.min(
                    1,
                    Math.max(
                            floor,
                            (remaining.length() + step)
                                    / Math.max(step, column.range().length() + step)));
        }
        selectivity *= share * (1 - column.nullFraction());
        if (value instanceof Column narrowing && !narrowed.containsKey(narrowing)) {
            narrowed.put(
                    narrowing,
                    column.narrowedTo(column.domain() * share)
                            .withRange(remaining.length() < 0 ? Interval.ALL : remaining));
        }
    }

    /** The distance between neighbouring values of a type, or 0 if it is as good as continuous. */
    private static double stepOf(SqlType type) {
        return type.isFloatingPoint() || type.equals(SqlType.TIMESTAMP) ? 0 : Math.pow(10, -type.scale());
    }
}
