package io.nyala.micro;

import io.nyala.columns.Value;
import io.nyala.metadata.type.SqlType;
import io.nyala.proto.PlanProto.Expression;
import java.util.List;

/** Builds expressions whose types need no casts. */
final class Trees {
    private Trees() {}

    static Expression column(int index, SqlType type) {
        return Expression.newBuilder().setType(type.toProto()).setColumn(index).build();
    }

    static Expression literal(Value value, SqlType type) {
        return Expression.newBuilder()
                .setType(type.toProto())
                .setLiteral(value.toProto())
                .build();
    }

    static Expression call(String function, SqlType result, Expression... arguments) {
        Expression.Builder call = Expression.newBuilder().setType(result.toProto());
        call.getCallBuilder().setFunction(function).addAllArguments(List.of(arguments));
        return call.build();
    }
}
