package io.nyala.planner.analysis;

import io.nyala.functions.call.Settings;
import io.nyala.metadata.error.Position;
import io.nyala.metadata.type.SqlType;
import io.nyala.planner.expression.Expr;
import io.nyala.planner.expression.Literal;
import io.nyala.sql.tree.Expression;
import java.util.List;

/** Lowers the casts that need more than two types: those with a FORMAT, and those that count seconds in a zone. */
final class TimeConversions {
    private TimeConversions() {}

    /** Any CAST. */
    static Expr cast(Expression.Cast cast, ExpressionAnalyzer analyzer) {
        Expr value = analyzer.analyze(cast.operand());
        Settings settings = analyzer.settings();
        if (cast.format().isPresent()) {
            return formatted(value, cast.type(), cast.format().get(), settings);
        }
        return settings.localUnixTime()
                ? inLocalZone(value, cast.type(), cast.position(), settings)
                : Casts.explicit(value, cast.type(), cast.position());
    }

    private static Expr formatted(Expr value, SqlType to, Expression.StringLiteral format, Settings settings) {
        SqlType from = value.type();
        Position position = format.position();
        boolean isNull = from.equals(SqlType.NULL);
        String function;
        if (to.isText() && (isNull || isTime(from))) {
            function = "cast_to_string";
        } else if (isTime(to) && (isNull || from.isText())) {
            function = to.equals(SqlType.DATE) ? "cast_to_date" : "cast_to_timestamp";
        } else {
            throw Errors.mismatch(
                    position, "FORMAT is for casts between strings and times, not from " + from + " to " + to);
        }
        // The pattern language reads the backslashes itself.
        Expr call = Calls.call(function, position, List.of(value, Literals.text(format.source())), settings);
        return Casts.explicit(call, to, position);
    }

    private static Expr inLocalZone(Expr value, SqlType to, Position position, Settings settings) {
        Literal zone = Literals.text(settings.start().getZone().getId());
        if (value.type().equals(SqlType.TIMESTAMP) && to.isNumeric()) {
            return Casts.explicit(
                    Calls.call("to_utc_timestamp", position, value, zone, Literal.of(true)), to, position);
        }
        Expr cast = Casts.explicit(value, to, position);
        return value.type().isNumeric() && to.equals(SqlType.TIMESTAMP)
                ? Calls.call("from_utc_timestamp", position, cast, zone)
                : cast;
    }

    private static boolean isTime(SqlType type) {
        return type.equals(SqlType.DATE) || type.equals(SqlType.TIMESTAMP);
    }
}
