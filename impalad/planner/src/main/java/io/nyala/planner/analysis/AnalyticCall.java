package io.nyala.planner.analysis;

import io.nyala.functions.AnalyticFunction;
import io.nyala.functions.aggregate.Aggregates;
import io.nyala.metadata.type.SqlType;
import io.nyala.planner.expression.Expr;
import io.nyala.planner.logical.WindowCall;
import io.nyala.sql.tree.Expression;
import io.nyala.sql.tree.WindowSpec;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * The function of an OVER clause with its arguments, analysed.
 *
 * @param parameter as in {@link WindowCall}
 */
record AnalyticCall(String function, List<Expr> arguments, long parameter, WindowCall.Skip skip, SqlType type) {
    static AnalyticCall analyze(Expression.Over over, WindowSpec window, ExpressionAnalyzer analyzer) {
        Expression.Call call = over.call();
        FunctionAnalyzer.checkSyntax(call);
        Optional<AnalyticFunction> function = AnalyticFunction.find(call.name());
        if (function.isEmpty() && !Aggregates.isAggregate(call.name())) {
            throw Errors.invalid(
                    call.position(), "OVER is for analytic and aggregate functions, and " + call.name() + "() is none");
        }
        if (over.ignoreNulls() && function.filter(AnalyticFunction::picksValue).isEmpty()) {
            throw Errors.invalid(call.position(), call.name() + "() does not take IGNORE NULLS");
        }
        if (function.isEmpty()) {
            AggregateArguments bound = AggregateArguments.analyze(call, analyzer);
            WindowCall.Skip skip = bound.distinct() ? WindowCall.Skip.DUPLICATES : WindowCall.Skip.NONE;
            return new AnalyticCall(
                    bound.function().name(),
                    bound.values(),
                    0,
                    skip,
                    bound.function().resultType());
        }
        checkWindow(function.get(), window, call);
        return analytic(function.get(), over, analyzer);
    }

    /** Whether the frame makes a difference. */
    boolean readsFrame() {
        return AnalyticFunction.find(function).map(AnalyticFunction::readsFrame).orElse(true);
    }

    private static void checkWindow(AnalyticFunction function, WindowSpec window, Expression.Call call) {
        if (function.readsFrame()) {
            return;
        }
        if (window.frame().isPresent()) {
            throw Errors.invalid(window.frame().get().position(), call.name() + "() does not take a frame");
        }
        if (window.orderBy().isEmpty() && function != AnalyticFunction.ROW_NUMBER) {
            throw Errors.invalid(call.position(), call.name() + "() needs an ORDER BY in its OVER clause");
        }
    }

    private static AnalyticCall analytic(AnalyticFunction function, Expression.Over over, ExpressionAnalyzer analyzer) {
        Expression.Call call = over.call();
        List<Expression> given = call.arguments();
        List<Expression> values = new ArrayList<>();
        long parameter = 0;
        switch (function) {
            case ROW_NUMBER, RANK, DENSE_RANK, PERCENT_RANK, CUME_DIST -> checkCount(call, 0, 0);
            case NTILE -> {
                checkCount(call, 1, 1);
                parameter = Constants.integer(given.getFirst(), 1, "the argument of ntile()", analyzer);
            }
            case FIRST_VALUE, LAST_VALUE -> {
                checkCount(call, 1, 1);
                values.add(given.getFirst());
            }
            case NTH_VALUE -> {
                checkCount(call, 2, 2);
                values.add(given.getFirst());
                parameter = Constants.integer(given.getLast(), 1, "the position of nth_value()", analyzer);
            }
            case LAG, LEAD -> {
                checkCount(call, 1, 3);
                values.addAll(given);
                parameter = given.size() == 1
                        ? 1
                        : Constants.integer(values.remove(1), 0, "the offset of " + call.name() + "()", analyzer);
            }
        }
        List<Expr> arguments =
                Casts.unifyArguments(analyzer.analyze(values), call.name() + "()", call.position()).stream()
                        .map(value -> Casts.implicit(value, widened(value.type()), call.position()))
                        .toList();
        SqlType type = switch (function) {
            case ROW_NUMBER, RANK, DENSE_RANK, NTILE -> SqlType.BIGINT;
            case PERCENT_RANK, CUME_DIST -> SqlType.DOUBLE;
            case LAG, LEAD, FIRST_VALUE, LAST_VALUE, NTH_VALUE ->
                arguments.getFirst().type();
        };
        WindowCall.Skip skip = over.ignoreNulls() ? WindowCall.Skip.NULLS : WindowCall.Skip.NONE;
        return new AnalyticCall(function.sqlName(), arguments, parameter, skip, type);
    }

    /** Impala has these functions for STRING, and not for the strings of bounded length. */
    private static SqlType widened(SqlType type) {
        return switch (type.kind()) {
            case CHAR, VARCHAR -> SqlType.STRING;
            default -> type;
        };
    }

    private static void checkCount(Expression.Call call, int least, int most) {
        int count = call.arguments().size();
        if (count < least || count > most) {
            throw Errors.mismatch(
                    call.position(),
                    call.name() + "() takes " + (least == most ? "" : least + " to ") + Errors.count(most, "argument")
                            + ", not " + count);
        }
    }
}
