package io.nyala.planner.analysis;

import io.nyala.functions.Coercion;
import io.nyala.metadata.error.Position;
import io.nyala.metadata.type.SqlType;
import io.nyala.planner.expression.Expr;
import io.nyala.planner.expression.Literal;
import io.nyala.sql.tree.Expression;
import io.nyala.sql.tree.Expression.BinaryOperator;
import io.nyala.sql.tree.Expression.Interval;
import io.nyala.sql.tree.Identifier;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Lowers arithmetic with an INTERVAL to calls such as {@code days_add}. No value has an interval as its type. */
final class Intervals {
    private static final List<String> UNITS = List.of(
            "years",
            "months",
            "weeks",
            "days",
            "hours",
            "minutes",
            "seconds",
            "milliseconds",
            "microseconds",
            "nanoseconds");

    private static final Map<String, BinaryOperator> FUNCTIONS = Map.of(
            "date_add", BinaryOperator.ADD,
            "adddate", BinaryOperator.ADD,
            "date_sub", BinaryOperator.SUBTRACT,
            "subdate", BinaryOperator.SUBTRACT);

    private Intervals() {}

    /** {@code t + interval}, {@code t - interval} or {@code interval + t}; nothing for any other operation. */
    static Optional<Expr> arithmetic(Expression.Binary binary, ExpressionAnalyzer analyzer) {
        BinaryOperator operator = binary.operator();
        boolean adds = operator == BinaryOperator.ADD;
        if ((adds || operator == BinaryOperator.SUBTRACT)
                && Labels.withoutParentheses(binary.right()) instanceof Interval interval) {
            return Optional.of(shift(binary.left(), adds, interval, analyzer));
        }
        if (adds && Labels.withoutParentheses(binary.left()) instanceof Interval interval) {
            return Optional.of(shift(binary.right(), true, interval, analyzer));
        }
        return Optional.empty();
    }

    /** {@code date_add(t, interval)} and its kin; nothing for any other call. */
    static Optional<Expr> function(Expression.Call call, ExpressionAnalyzer analyzer) {
        BinaryOperator operator = FUNCTIONS.get(call.name());
        List<Expression> arguments = call.arguments();
        return operator != null && arguments.size() == 2 && arguments.getLast() instanceof Interval interval
                ? Optional.of(shift(arguments.getFirst(), operator == BinaryOperator.ADD, interval, analyzer))
                : Optional.empty();
    }

    private static Expr shift(Expression start, boolean forward, Interval interval, ExpressionAnalyzer analyzer) {
        Expr time = analyzer.analyze(start);
        if (!Coercion.canCastImplicitly(time.type(), SqlType.TIMESTAMP)) {
            throw Errors.mismatch(start.position(), "an INTERVAL needs a DATE or TIMESTAMP, not " + time.type());
        }
        return shift(time, forward, interval, analyzer);
    }

    /** The call that moves a DATE or TIMESTAMP. Its last argument is the interval's amount. */
    static Expr shift(Expr time, boolean forward, Interval interval, ExpressionAnalyzer analyzer) {
        String unit = unit(interval.unit());
        if (time.type().equals(SqlType.DATE) && UNITS.indexOf(unit) > UNITS.indexOf("days")) {
            throw Errors.mismatch(interval.unit().position(), "a DATE has no " + unit + "; cast it to TIMESTAMP");
        }
        String function = unit + (forward ? "_add" : "_sub") + (unit.equals("months") ? "_interval" : "");
        return Calls.call(function, interval.position(), time, amount(interval.amount(), analyzer));
    }

    private static String unit(Identifier unit) {
        String plural = unit.name().endsWith("s") ? unit.name() : unit.name() + "s";
        if (!UNITS.contains(plural)) {
            throw Errors.invalid(
                    unit.position(),
                    "`" + unit + "` is no unit of an INTERVAL. There are: " + String.join(", ", UNITS));
        }
        return plural;
    }

    /** The standard puts the amount in quotes, and Impala takes any integer expression. */
    private static Expr amount(Expression amount, ExpressionAnalyzer analyzer) {
        if (amount instanceof Expression.StringLiteral(String text, Position position)) {
            try {
                return Literal.of(Long.parseLong(text.strip()), SqlType.BIGINT);
            } catch (NumberFormatException _) {
                throw Errors.mismatch(position, "an INTERVAL's amount must be an integer, not '" + text + "'");
            }
        }
        Expr value = analyzer.analyze(amount);
        if (!value.type().isInteger() && !value.type().equals(SqlType.NULL)) {
            throw Errors.mismatch(amount.position(), "an INTERVAL's amount must be an integer, not " + value.type());
        }
        return value;
    }
}
