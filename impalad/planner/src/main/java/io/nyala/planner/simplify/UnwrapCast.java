package io.nyala.planner.simplify;

import io.nyala.columns.Value;
import io.nyala.metadata.type.SqlType;
import io.nyala.metadata.type.TypeKind;
import io.nyala.planner.expression.Calls;
import io.nyala.planner.expression.Comparison;
import io.nyala.planner.expression.Comparison.Operator;
import io.nyala.planner.expression.Expr;
import io.nyala.planner.expression.InList;
import io.nyala.planner.expression.Literal;
import io.nyala.planner.expression.Numbers;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * {@code CAST(x AS DECIMAL(12,1)) < 2.5} on an INT becomes {@code x <= 2}, which a scan can test against a file's
 * statistics. It takes only casts that lose nothing, and leaves a literal alone that the narrow type cannot stand for.
 */
final class UnwrapCast implements ExprRule {
    @Override
    public Optional<Expr> apply(Expr expression) {
        if (expression instanceof InList(Expr value, List<Expr> items)) {
            return losslessOperand(value).flatMap(operand -> unwrap(operand, items));
        }
        return Comparison.match(expression).flatMap(UnwrapCast::unwrap).map(Comparison::toExpr);
    }

    private static Optional<Expr> unwrap(Expr operand, List<Expr> items) {
        List<Expr> narrowed = new ArrayList<>();
        for (Expr item : items) {
            if (item instanceof Literal literal) {
                narrow(literal, operand.type()).ifPresent(narrowed::add);
            }
        }
        return narrowed.size() == items.size() ? Optional.of(new InList(operand, narrowed)) : Optional.empty();
    }

    private static Optional<Comparison> unwrap(Comparison comparison) {
        if (!(comparison.right() instanceof Literal literal)) {
            return Optional.empty();
        }
        Operator operator = comparison.operator();
        return losslessOperand(comparison.left())
                .flatMap(operand -> narrow(literal, operand.type())
                        .map(exact -> new Comparison(operator, operand, exact))
                        .or(() -> roundInward(operator, operand, literal)));
    }

    /** A bound that lies between two values of the narrow type moves to the nearest that satisfies it. */
    private static Optional<Comparison> roundInward(Operator operator, Expr operand, Literal bound) {
        SqlType type = operand.type();
        boolean upper = operator.isUpperBound();
        if (!(upper || operator.isLowerBound()) || type.isFloatingPoint()) {
            return Optional.empty();
        }
        Operator inclusive = upper ? Operator.LESS_OR_EQUAL : Operator.GREATER_OR_EQUAL;
        return Numbers.valueOf(bound)
                .map(number -> number.setScale(type.scale(), upper ? RoundingMode.FLOOR : RoundingMode.CEILING))
                .flatMap(rounded -> Numbers.exactly(rounded, type))
                .map(rounded -> new Comparison(inclusive, operand, rounded));
    }

    private static Optional<Expr> losslessOperand(Expr cast) {
        SqlType to = cast.type();
        return Calls.castOperand(cast)
                .filter(operand -> Numbers.widens(operand.type(), to)
                        || (operand.type().equals(SqlType.FLOAT) && to.equals(SqlType.DOUBLE))
                        || (operand.type().kind() == TypeKind.VARCHAR && to.equals(SqlType.STRING)));
    }

    private static Optional<Literal> narrow(Literal literal, SqlType type) {
        Optional<Literal> retyped = Optional.of(new Literal(literal.value(), type));
        return switch (literal.value()) {
            case Value.Null _ -> retyped;
            case Value.OfBytes text -> text.bytes().size() <= type.precision() ? retyped : Optional.empty();
            case Value.OfDouble(double value)
            when type.isFloatingPoint() -> (float) value == value ? retyped : Optional.empty();
            default -> Numbers.valueOf(literal).flatMap(number -> Numbers.exactly(number, type));
        };
    }
}
