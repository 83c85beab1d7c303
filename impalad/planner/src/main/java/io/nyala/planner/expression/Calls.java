package io.nyala.planner.expression;

import io.nyala.columns.Value;
import io.nyala.functions.BoundFunction;
import io.nyala.functions.Functions;
import io.nyala.functions.Operators;
import io.nyala.functions.call.Warnings;
import io.nyala.metadata.type.SqlType;
import java.util.List;
import java.util.Optional;

/** Builds and recognises the calls that rewrites care about, and asks the function library about the others. */
public final class Calls {
    private Calls() {}

    public static Expr not(Expr condition) {
        return new Call(Operators.NOT, List.of(condition), SqlType.BOOLEAN);
    }

    public static Call cast(Expr value, SqlType type) {
        return new Call(Operators.CAST, List.of(value), type);
    }

    /** The {@code x} of {@code NOT x}. */
    public static Optional<Expr> negatedOperand(Expr expression) {
        return onlyArgument(expression, Operators.NOT);
    }

    /** The {@code x} of {@code CAST(x AS t)}. */
    public static Optional<Expr> castOperand(Expr expression) {
        return onlyArgument(expression, Operators.CAST);
    }

    /** Whether it can give another value each time, so that it may be neither moved, repeated nor folded. */
    public static boolean isVolatile(Expr expression) {
        return expression.anyMatch(part -> UserCall.isVolatile(part)
                || (part instanceof Call call
                        && !isOperator(call)
                        && !bind(call).isDeterministic()));
    }

    /** Whether any NULL argument makes the result NULL. */
    public static boolean isStrict(Call call) {
        return bind(call).propagatesNull();
    }

    /** Runs a call whose arguments are literals. It fails if it would warn, since only a running query can. */
    public static Literal evaluate(Call call) {
        List<Value> arguments = call.arguments().stream()
                .map(argument -> ((Literal) argument).value())
                .toList();
        return new Literal(bind(call).invoke(arguments, Warnings.AS_FAILURES), call.type());
    }

    /** Spares the commonest calls a search among their overloads. */
    private static boolean isOperator(Call call) {
        return call.function().equals(Operators.CAST) || Comparison.match(call).isPresent();
    }

    private static BoundFunction bind(Call call) {
        return Functions.lookup(
                call.function(), call.arguments().stream().map(Expr::type).toList(), call.type());
    }

    private static Optional<Expr> onlyArgument(Expr expression, String function) {
        return expression instanceof Call call
                        && call.function().equals(function)
                        && call.arguments().size() == 1
                ? Optional.of(call.arguments().getFirst())
                : Optional.empty();
    }
}
