package io.nyala.planner.expression;

import io.nyala.metadata.type.SqlType;
import java.util.List;

/** The first operand that is not NULL. All have one type, and later ones are not evaluated. */
public record Coalesce(List<Expr> operands) implements Expr {
    public Coalesce {
        operands = List.copyOf(operands);
    }

    @Override
    public SqlType type() {
        return operands.getFirst().type();
    }

    @Override
    public Expr withOperands(List<Expr> operands) {
        return new Coalesce(operands);
    }
}
