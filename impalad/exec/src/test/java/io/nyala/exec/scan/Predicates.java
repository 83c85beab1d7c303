package io.nyala.exec.scan;

import io.nyala.columns.Value;
import io.nyala.metadata.type.SqlType;
import io.nyala.proto.PlanProto;
import io.nyala.proto.PlanProto.Expression;
import java.util.Arrays;
import java.util.List;

/** Builds the plan's expressions over BIGINT columns. */
final class Predicates {
    private Predicates() {}

    static Expression column(int position) {
        return of(SqlType.BIGINT).setColumn(position).build();
    }

    static Expression number(long value) {
        return literal(SqlType.BIGINT, new Value.OfLong(value));
    }

    static Expression literal(SqlType type, Value value) {
        return of(type).setLiteral(value.toProto()).build();
    }

    static Expression call(SqlType type, String function, Expression... arguments) {
        return of(type).setCall(
                        PlanProto.Call.newBuilder().setFunction(function).addAllArguments(List.of(arguments)))
                .build();
    }

    static Expression test(String function, Expression... arguments) {
        return call(SqlType.BOOLEAN, function, arguments);
    }

    static Expression isNull(Expression operand) {
        return of(SqlType.BOOLEAN).setIsNull(operand).build();
    }

    static Expression in(Expression operand, long... members) {
        PlanProto.InList.Builder list = PlanProto.InList.newBuilder().setValue(operand);
        Arrays.stream(members).forEach(member -> list.addItems(new Value.OfLong(member).toProto()));
        return of(SqlType.BOOLEAN).setInList(list).build();
    }

    static Expression and(Expression... items) {
        return of(SqlType.BOOLEAN)
                .setAnd(PlanProto.ExpressionList.newBuilder().addAllItems(List.of(items)))
                .build();
    }

    static Expression or(Expression... items) {
        return of(SqlType.BOOLEAN)
                .setOr(PlanProto.ExpressionList.newBuilder().addAllItems(List.of(items)))
                .build();
    }

    static Expression.Builder of(SqlType type) {
        return Expression.newBuilder().setType(type.toProto());
    }
}
