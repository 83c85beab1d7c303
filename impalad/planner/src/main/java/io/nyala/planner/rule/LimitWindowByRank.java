package io.nyala.planner.rule;

import io.nyala.columns.Value;
import io.nyala.functions.AnalyticFunction;
import io.nyala.metadata.type.SqlType;
import io.nyala.planner.expression.Column;
import io.nyala.planner.expression.Comparison;
import io.nyala.planner.expression.Expr;
import io.nyala.planner.expression.InList;
import io.nyala.planner.expression.Literal;
import io.nyala.planner.logical.Filter;
import io.nyala.planner.logical.Limit;
import io.nyala.planner.logical.Plan;
import io.nyala.planner.logical.RankLimit;
import io.nyala.planner.logical.Window;
import io.nyala.planner.logical.WindowCall;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Under a filter such as {@code rank <= 10}, or under a LIMIT, a window whose functions read no later rows needs only
 * the first rows of each partition. The {@link RankLimit} may keep more, but their ranks are too high for the
 * filter, and they come too late for the LIMIT.
 */
public final class LimitWindowByRank implements Rule {
    @Override
    public Optional<Plan> apply(Plan plan) {
        if (plan.inputs().isEmpty()
                || !(plan.inputs().getFirst() instanceof Window window)
                || window.input() instanceof RankLimit
                || !window.calls().stream().allMatch(LimitWindowByRank::ignoresLaterRows)) {
            return Optional.empty();
        }
        Stream<RankLimit> limits = switch (plan) {
            case Filter filter ->
                filter.conjuncts().stream()
                        .flatMap(conjunct -> window.calls().stream().flatMap(call -> limit(window, call, conjunct)));
            case Limit limit ->
                limit.rowsNeeded().stream()
                        .mapToObj(rows -> limit(
                                window,
                                AnalyticFunction.ROW_NUMBER,
                                window.order().size(),
                                rows));
            default -> Stream.empty();
        };
        return limits.min(Comparator.comparingLong(RankLimit::most))
                .map(limit -> plan.withInputs(List.of(window.withInputs(List.of(limit)))));
    }

    private static boolean ignoresLaterRows(WindowCall call) {
        return AnalyticFunction.find(call.function())
                .filter(function -> function.isRanking() || function == AnalyticFunction.LAG)
                .isPresent();
    }

    private static Stream<RankLimit> limit(Window window, WindowCall call, Expr conjunct) {
        return AnalyticFunction.find(call.function())
                .filter(AnalyticFunction::isRanking)
                .flatMap(ranking -> highestPassing(call.result(), conjunct)
                        .map(most -> limit(window, ranking, call.orderKeys(), most)))
                .stream();
    }

    private static RankLimit limit(Window window, AnalyticFunction ranking, int orderKeys, long most) {
        return new RankLimit(window.input(), window.partition(), window.order(), ranking, orderKeys, Math.max(1, most));
    }

    private static Optional<Long> highestPassing(Column rank, Expr conjunct) {
        if (conjunct instanceof InList(Expr value, List<Expr> items) && value.equals(rank)) {
            List<Long> ranks =
                    items.stream().flatMap(item -> integer(item).stream()).toList();
            return ranks.size() == items.size() ? ranks.stream().max(Long::compare) : Optional.empty();
        }
        return Comparison.match(conjunct)
                .filter(test -> test.left().equals(rank))
                .flatMap(test -> switch (test.operator()) {
                    case LESS -> integer(test.right()).map(bound -> Math.max(1, bound) - 1);
                    case LESS_OR_EQUAL, EQUAL, NOT_DISTINCT -> integer(test.right());
                    case GREATER, GREATER_OR_EQUAL, NOT_EQUAL -> Optional.empty();
                });
    }

    private static Optional<Long> integer(Expr expression) {
        return expression instanceof Literal(Value.OfLong(long value), SqlType _)
                ? Optional.of(value)
                : Optional.empty();
    }
}
