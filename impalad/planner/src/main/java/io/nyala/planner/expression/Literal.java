package io.nyala.planner.expression;

import io.nyala.columns.Value;
import io.nyala.metadata.type.SqlType;
import java.util.List;

/** A constant, in the layout of its type. */
public record Literal(Value value, SqlType type) implements Expr {
    public static final Literal TRUE = new Literal(Value.TRUE, SqlType.BOOLEAN);
    public static final Literal FALSE = new Literal(Value.FALSE, SqlType.BOOLEAN);
    public static final Literal UNKNOWN = nullOf(SqlType.BOOLEAN);

    public static Literal of(boolean truth) {
        return truth ? TRUE : FALSE;
    }

    public static Literal of(long value, SqlType type) {
        return new Literal(new Value.OfLong(value), type);
    }

    public static Literal nullOf(SqlType type) {
        return new Literal(Value.NULL, type);
    }

    public boolean isNull() {
        return value.isNull();
    }

    @Override
    public List<Expr> operands() {
        return List.of();
    }

    @Override
    public Expr withOperands(List<Expr> operands) {
        return this;
    }
}
