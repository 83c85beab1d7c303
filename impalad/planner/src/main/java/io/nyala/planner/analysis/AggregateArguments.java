package io.nyala.planner.analysis;

import io.nyala.columns.Value;
import io.nyala.functions.Functions;
import io.nyala.functions.aggregate.AggregateFunction;
import io.nyala.functions.aggregate.Aggregates;
import io.nyala.functions.aggregate.BoundAggregate;
import io.nyala.metadata.error.Position;
import io.nyala.metadata.type.SqlType;
import io.nyala.planner.expression.Column;
import io.nyala.planner.expression.Expr;
import io.nyala.planner.expression.Literal;
import io.nyala.sql.tree.Expression;
import java.util.ArrayList;
import java.util.List;

/**
 * A call of an aggregate function, checked, with its arguments cast and its constant parameters made literals.
 *
 * @param distinct whether duplicates must be removed first
 */
record AggregateArguments(BoundAggregate function, List<Expr> values, boolean distinct) {
    static AggregateArguments analyze(Expression.Call call, ExpressionAnalyzer analyzer) {
        List<Expr> given = analyzer.analyze(call.arguments());
        Position position = call.position();
        checkForm(call, given);
        boolean estimated = call.name().equals("count")
                && call.distinct()
                && given.size() == 1
                && analyzer.block().environment().analysis().settings().approximateCountDistinct();
        String name = estimated ? "ndv" : call.name();
        AggregateFunction declaration = Aggregates.declaration(name);
        BoundAggregate function = Errors.at(position, () -> Aggregates.bind(name, Calls.types(given)));
        List<Expr> arguments = new ArrayList<>();
        for (int i = 0; i < given.size(); i++) {
            SqlType type = function.argumentTypes().get(i);
            arguments.add(
                    i > 0 && i <= declaration.parameters().size()
                            ? parameter(
                                    call,
                                    i,
                                    given.get(i),
                                    type,
                                    declaration.parameters().get(i - 1))
                            : Casts.implicit(given.get(i), type, position));
        }
        return new AggregateArguments(
                function, List.copyOf(arguments), call.distinct() && !declaration.ignoresDuplicates());
    }

    private static void checkForm(Expression.Call call, List<Expr> given) {
        if (given.isEmpty() && (!call.name().equals("count") || call.distinct())) {
            throw Errors.mismatch(call.position(), call.name() + "() needs an argument");
        }
        if (call.name().equals("count") && given.size() > 1 && !call.distinct()) {
            throw Errors.mismatch(call.position(), "count() takes several arguments only with DISTINCT");
        }
        if (call.distinct()
                && given.stream().anyMatch(argument -> argument.type().isNested())) {
            throw Errors.mismatch(call.position(), "DISTINCT cannot compare values of a nested type");
        }
        if (call.name().equals("group_concat") && call.distinct() && given.size() == 2 && varies(given.getLast())) {
            throw Errors.invalid(
                    call.arguments().getLast().position(),
                    "with DISTINCT, the separator of group_concat() must be a constant");
        }
    }

    private static boolean varies(Expr value) {
        return Calls.isVolatile(value) || value.anyMatch(Column.class::isInstance);
    }

    private static Literal parameter(
            Expression.Call call, int index, Expr given, SqlType type, AggregateFunction.Parameter parameter) {
        Position position = call.arguments().get(index).position();
        Value value = Errors.at(position, () -> Calls.constant(given)).orElse(Value.NULL);
        List<Value> items = value instanceof Value.OfList(List<Value> elements) ? elements : List.of(value);
        SqlType itemType = type.isNested() ? given.type().elementType() : given.type();
        List<Value> numbers = items.stream()
                .map(item -> Functions.cast(itemType, SqlType.DOUBLE).invoke(List.of(item)))
                .toList();
        for (Value number : numbers) {
            if (!(number instanceof Value.OfDouble(double it) && it >= parameter.min() && it <= parameter.max())) {
                throw Errors.invalid(
                        position,
                        "the %s of %s() must be a constant from %d to %d"
                                .formatted(parameter.meaning(), call.name(), parameter.min(), parameter.max()));
            }
        }
        if (type.isNested()) {
            return new Literal(new Value.OfList(numbers), type);
        }
        return new Literal(type.isInteger() ? value : numbers.getFirst(), type);
    }
}
