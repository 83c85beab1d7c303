package io.nyala.planner.analysis;

import static java.util.stream.Collectors.joining;

import io.nyala.columns.Value;
import io.nyala.functions.BoundFunction;
import io.nyala.functions.Functions;
import io.nyala.functions.Operators;
import io.nyala.functions.call.Settings;
import io.nyala.metadata.error.ErrorCode;
import io.nyala.metadata.error.NyalaException;
import io.nyala.metadata.error.Position;
import io.nyala.metadata.type.SqlType;
import io.nyala.planner.expression.Call;
import io.nyala.planner.expression.Expr;
import io.nyala.planner.expression.Literal;
import io.nyala.planner.expression.NestedCall;
import io.nyala.planner.expression.UserCall;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Binds calls of scalar functions, and casts their arguments to what the chosen overload takes. */
final class Calls {
    private Calls() {}

    static Expr call(String name, Position position, Expr... arguments) {
        return call(name, position, List.of(arguments));
    }

    /** A call of a function that depends on no setting. */
    static Expr call(String name, Position position, List<Expr> arguments) {
        return apply(bind(name, position, arguments), position, arguments);
    }

    /** A call of any function. Its settings become its last arguments, and its literals are checked. */
    static Expr call(String name, Position position, List<Expr> arguments, Settings settings) {
        BoundFunction function = bind(name, position, arguments);
        List<Expr> all = new ArrayList<>(arguments);
        for (Value setting : function.settingsIn(settings)) {
            all.add(new Literal(setting, function.argumentTypes().get(all.size())));
        }
        Expr call = apply(function, position, all);
        List<Optional<Value>> literals = call.operands().stream()
                .map(argument -> argument instanceof Literal ? constant(argument) : Optional.<Value>empty())
                .toList();
        return Errors.at(position, () -> {
            function.checkLiterals(literals);
            return call;
        });
    }

    private static BoundFunction bind(String name, Position position, List<Expr> arguments) {
        return Errors.at(position, () -> Functions.bind(name, types(arguments), typeDeciders(name, arguments)));
    }

    private static Expr apply(BoundFunction function, Position position, List<Expr> arguments) {
        return new Call(
                function.name(), Casts.implicit(arguments, function.argumentTypes(), position), function.resultType());
    }

    /** A call that was written as an operator, so that an error names the operator and not its function. */
    static Expr operator(String symbol, String name, Position position, Expr... operands) {
        try {
            return call(name, position, typeNulls(name, List.of(operands), position));
        } catch (NyalaException failure) {
            if (failure.code() != ErrorCode.TYPE_MISMATCH) {
                throw failure;
            }
            String types = Stream.of(operands)
                    .map(operand -> operand.type().toString())
                    .collect(joining(" and "));
            throw Errors.mismatch(position, "cannot apply " + symbol + " to " + types);
        }
    }

    private static List<Expr> typeNulls(String operator, List<Expr> operands, Position position) {
        return types(operands).stream().allMatch(SqlType.NULL::equals)
                ? Casts.implicit(operands, Collections.nCopies(operands.size(), Operators.nullType(operator)), position)
                : operands;
    }

    static List<SqlType> types(List<? extends Expr> expressions) {
        return expressions.stream().map(Expr::type).toList();
    }

    /** The value of an expression of only literals and deterministic calls. */
    static Optional<Value> constant(Expr expression) {
        if (expression instanceof Literal literal) {
            return Optional.of(literal.value());
        }
        if (expression instanceof NestedCall(NestedCall.Kind kind, List<Expr> items, SqlType _)
                && kind == NestedCall.Kind.ARRAY) {
            List<Value> values =
                    items.stream().flatMap(item -> constant(item).stream()).toList();
            return values.size() == items.size() ? Optional.of(new Value.OfList(values)) : Optional.empty();
        }
        if (!(expression instanceof Call call) || !lookup(call).isDeterministic()) {
            return Optional.empty();
        }
        List<Value> arguments = call.arguments().stream()
                .flatMap(argument -> constant(argument).stream())
                .toList();
        return arguments.size() == call.arguments().size()
                ? Optional.of(lookup(call).invoke(arguments))
                : Optional.empty();
    }

    static boolean isVolatile(Expr expression) {
        return expression.anyMatch(part -> UserCall.isVolatile(part)
                || (part instanceof Call call && !lookup(call).isDeterministic()));
    }

    private static BoundFunction lookup(Call call) {
        return Functions.lookup(call.function(), types(call.arguments()), call.type());
    }

    /** Only a number of places, as in {@code round(price, 1)}, can decide a type by its value. */
    private static List<Optional<Value>> typeDeciders(String name, List<Expr> arguments) {
        boolean takesPlaces = arguments.size() == 2 && Functions.takesPlaces(name);
        return arguments.stream()
                .map(argument -> takesPlaces && argument.type().isInteger()
                        ? constantUnlessFailing(argument)
                        : Optional.<Value>empty())
                .toList();
    }

    /** A failure is left for run time, where the branch that holds it may never be taken. */
    private static Optional<Value> constantUnlessFailing(Expr expression) {
        try {
            return constant(expression);
        } catch (NyalaException _) {
            return Optional.empty();
        }
    }
}
