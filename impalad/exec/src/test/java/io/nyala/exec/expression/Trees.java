package io.nyala.exec.expression;

import io.nyala.columns.Value;
import io.nyala.functions.BoundFunction;
import io.nyala.functions.Functions;
import io.nyala.functions.Operators;
import io.nyala.functions.ValueText;
import io.nyala.metadata.type.SqlType;
import io.nyala.proto.PlanProto;
import io.nyala.proto.PlanProto.Expression;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Builds expressions, with the casts that the planner would insert. */
final class Trees {
    private Trees() {}

    static Expression.Builder typed(SqlType type) {
        return Expression.newBuilder().setType(type.toProto());
    }

    static Expression column(int index, SqlType type) {
        return typed(type).setColumn(index).build();
    }

    static Expression literal(SqlType type, Value value) {
        return typed(type).setLiteral(value.toProto()).build();
    }

    static Expression literal(SqlType type, String text) {
        return literal(type, ValueText.parse(type, text));
    }

    static Expression cast(Expression value, SqlType type) {
        return Expressions.typeOf(value).equals(type) ? value : bound(Operators.CAST, type, List.of(value));
    }

    static Expression call(String name, Expression... arguments) {
        BoundFunction function = Functions.bind(
                name,
                Stream.of(arguments).map(Expressions::typeOf).toList(),
                Stream.of(arguments).map(Expressions::constantOf).toList());
        List<Expression> converted = IntStream.range(0, arguments.length)
                .mapToObj(i -> cast(arguments[i], function.argumentTypes().get(i)))
                .toList();
        return bound(name, function.resultType(), converted);
    }

    private static Expression bound(String name, SqlType type, List<Expression> arguments) {
        return typed(type)
                .setCall(PlanProto.Call.newBuilder().setFunction(name).addAllArguments(arguments))
                .build();
    }

    static PlanProto.ExpressionList listOf(List<Expression> items) {
        return PlanProto.ExpressionList.newBuilder().addAllItems(items).build();
    }

    static Expression and(Expression... operands) {
        return typed(SqlType.BOOLEAN).setAnd(listOf(List.of(operands))).build();
    }

    static Expression or(Expression... operands) {
        return typed(SqlType.BOOLEAN).setOr(listOf(List.of(operands))).build();
    }

    static Expression in(Expression value, List<Value> items) {
        return typed(SqlType.BOOLEAN)
                .setInList(PlanProto.InList.newBuilder()
                        .setValue(value)
                        .addAllItems(items.stream().map(Value::toProto).toList()))
                .build();
    }

    static Expression choice(List<Expression> conditions, List<Expression> results, Expression otherwise) {
        return typed(Expressions.typeOf(otherwise))
                .setCaseWhen(PlanProto.Case.newBuilder()
                        .addAllConditions(conditions)
                        .addAllResults(results)
                        .setOtherwise(otherwise))
                .build();
    }
}
