package io.nyala.planner.cost;

import io.nyala.planner.expression.Column;
import io.nyala.planner.expression.Expr;
import io.nyala.planner.logical.Join;
import io.nyala.planner.logical.JoinKeys;
import io.nyala.planner.logical.JoinKind;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Estimates a join. Two rows match on a key once in as many times as the larger side's domain has values, which is
 * exact for a key and a foreign key whose tables are filtered on other columns.
 */
public final class JoinEstimator {
    /** Data is seldom as even as the estimates, so an anti join is never expected to drop every row. */
    private static final double MIN_UNMATCHED = 0.1;

    private static final double MIN_KEYS_PER_USED_KEY = 10;
    private static final int MIN_TABLES_OF_DEPENDENT_KEYS = 3;

    private JoinEstimator() {}

    public static Estimate estimate(Join join, Estimate left, Estimate right) {
        JoinKind kind = join.kind();
        JoinKeys split = JoinKeys.of(
                join.conditions(), left.columns().keySet(), right.columns().keySet());
        Map<Column, ColumnEstimate> both = new HashMap<>(left.columns());
        both.putAll(right.columns());
        double domain = combinedDomain(split.keys(), left, right);
        double residual = FilterEstimator.selectivity(new Estimate(left.rows() * right.rows(), both), split.residual());
        double pairs = left.rows() * right.rows() / domain * residual;
        double matchedLeft =
                matchedShare(split.keys().stream().map(JoinKeys.Key::right).toList(), right, domain, residual);
        double matchedRight =
                matchedShare(split.keys().stream().map(JoinKeys.Key::left).toList(), left, domain, residual);
        double rows = switch (kind) {
            case INNER -> pairs;
            case LEFT_OUTER -> pairs + left.rows() * (1 - matchedLeft);
            case RIGHT_OUTER -> pairs + right.rows() * (1 - matchedRight);
            case FULL_OUTER -> pairs + left.rows() * (1 - matchedLeft) + right.rows() * (1 - matchedRight);
            case LEFT_SEMI -> left.rows() * matchedLeft;
            case RIGHT_SEMI -> right.rows() * matchedRight;
            case LEFT_ANTI, NULL_AWARE_ANTI -> left.rows() * Math.max(MIN_UNMATCHED, 1 - matchedLeft);
            case RIGHT_ANTI -> right.rows() * Math.max(MIN_UNMATCHED, 1 - matchedRight);
            case LEFT_MARK, NULL_AWARE_MARK, LEFT_SINGLE -> left.rows();
        };
        split.equalColumns().forEach(key -> narrowKey(kind, key, left, right, both));
        if (kind.padsRight()) {
            pad(right, 1 - matchedLeft, both);
        }
        if (kind.padsLeft()) {
            pad(left, 1 - matchedRight, both);
        }
        both.keySet().removeAll(kind.outputsLeft() ? Set.of() : left.columns().keySet());
        both.keySet().removeAll(kind.outputsRight() ? Set.of() : right.columns().keySet());
        join.mark()
                .ifPresent(
                        mark -> both.put(mark, ColumnEstimate.unknown(mark.type(), new ColumnEstimate.Origin(rows))));
        return Estimate.of(rows, both);
    }

    /** How many values a key is drawn from. Without statistics, the smaller table is taken to hold it as its own. */
    public static double domain(ColumnEstimate left, ColumnEstimate right) {
        if (!left.measured() || !right.measured()) {
            return Math.min(left.domain(), right.domain());
        }
        return left.domain() > right.domain() ? domainOfPartlyUsed(left, right) : domainOfPartlyUsed(right, left);
    }

    /**
     * A table of days spans centuries, of which the facts use a few years, and queries ask for those. So where few keys
     * are in use, a filter is taken to favour them: halfway, on a logarithmic scale, between chance and certainty.
     */
    private static double domainOfPartlyUsed(ColumnEstimate key, ColumnEstimate uses) {
        return key.domain() < MIN_KEYS_PER_USED_KEY * uses.domain()
                ? key.domain()
                : Math.max(uses.domain(), Math.sqrt(key.distinct() * key.domain()));
    }

    /** Several keys between the same two tables are taken for one composite key of the smaller table. */
    private static double combinedDomain(List<JoinKeys.Key> keys, Estimate left, Estimate right) {
        Map<List<ColumnEstimate.Origin>, Double> byTables = new LinkedHashMap<>();
        for (JoinKeys.Key key : keys) {
            ColumnEstimate probe = left.column(key.left());
            ColumnEstimate build = right.column(key.right());
            double smallerTable = Math.min(probe.origin().rows(), build.origin().rows());
            byTables.merge(
                    List.of(probe.origin(), build.origin()),
                    domain(probe, build),
                    (a, b) -> Math.max(Math.max(a, b), Math.min(a * b, smallerTable)));
        }
        double independent = byTables.values().stream().reduce(1.0, (a, b) -> a * b);
        // Keys of many tables that meet again, as when a report is joined to itself, are far from independent.
        double largest = byTables.values().stream().reduce(Math.max(left.rows(), right.rows()), Math::max);
        return byTables.size() < MIN_TABLES_OF_DEPENDENT_KEYS ? independent : Math.min(independent, largest);
    }

    /** The share of one side's rows that find a match among the other side's. */
    private static double matchedShare(List<Expr> otherKeys, Estimate other, double domain, double residual) {
        double distinct = Math.min(
                other.rows(),
                otherKeys.stream()
                        .mapToDouble(key -> other.column(key).distinct())
                        .reduce(1, (a, b) -> a * b));
        return Math.min(1, distinct / domain) * (1 - Math.pow(1 - residual, other.rows() / distinct));
    }

    private static void narrowKey(
            JoinKind kind,
            JoinKeys.EqualColumns key,
            Estimate left,
            Estimate right,
            Map<Column, ColumnEstimate> columns) {
        ColumnEstimate probe = left.column(key.left());
        ColumnEstimate build = right.column(key.right());
        double domain = Math.min(probe.domain(), build.domain());
        double distinct = Math.max(
                1,
                Math.min(
                        Math.min(probe.distinct(), build.distinct()),
                        probe.distinct() * build.distinct() / domain(probe, build)));
        if (!kind.keepsUnmatchedLeft()) {
            columns.put(key.left(), probe.narrowedTo(domain).inAtMost(distinct));
        }
        if (!kind.keepsUnmatchedRight()) {
            columns.put(key.right(), build.narrowedTo(domain).inAtMost(distinct));
        }
    }

    private static void pad(Estimate side, double paddedShare, Map<Column, ColumnEstimate> columns) {
        side.columns()
                .forEach((column, estimate) -> columns.put(
                        column,
                        estimate.withNullFraction(
                                Math.max(estimate.nullFraction(), Math.max(MIN_UNMATCHED, paddedShare)))));
    }
}
