package io.nyala.planner.expression;

import io.nyala.metadata.type.SqlType;
import java.util.List;

/** Whether a value is NULL. The answer never is. */
public record IsNull(Expr operand) implements Expr {
    @Override
    public SqlType type() {
        return SqlType.BOOLEAN;
    }

    @Override
    public List<Expr> operands() {
        return List.of(operand);
    }

    @Override
    public Expr withOperands(List<Expr> operands) {
        return new IsNull(operands.getFirst());
    }
}
