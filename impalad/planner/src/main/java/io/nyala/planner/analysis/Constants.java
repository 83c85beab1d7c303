package io.nyala.planner.analysis;

import io.nyala.columns.Value;
import io.nyala.metadata.error.Position;
import io.nyala.planner.expression.Expr;
import io.nyala.planner.expression.Literal;
import io.nyala.sql.tree.Expression;

/** Values that a clause must know before the query runs. */
final class Constants {
    private Constants() {}

    /** A constant integer of at least {@code least}. Errors call it {@code subject}. */
    static long integer(Expression expression, long least, String subject, ExpressionAnalyzer analyzer) {
        Expr value = analyzer.analyze(expression);
        Position position = expression.position();
        if (!value.type().isInteger()) {
            throw Errors.mismatch(position, subject + " needs an integer, not " + value.type());
        }
        long number = ((Value.OfLong) of(value, subject, position)).value();
        if (number < least) {
            throw Errors.invalid(
                    position,
                    subject + " cannot be " + (least == 0 ? "negative" : "less than " + least) + ", but is " + number);
        }
        return number;
    }

    /** Any constant, NULL included. */
    static Literal literal(Expression expression, String subject, Block block) {
        Expr value = block.scalars(subject).analyze(expression);
        Position position = expression.position();
        return new Literal(
                Errors.at(position, () -> Calls.constant(value))
                        .orElseThrow(() -> Errors.invalid(position, subject + " must be a constant")),
                value.type());
    }

    static Value of(Expr expression, String subject, Position position) {
        return Errors.at(position, () -> Calls.constant(expression))
                .filter(value -> !value.isNull())
                .orElseThrow(() -> Errors.invalid(position, subject + " needs a constant that is not NULL"));
    }
}
