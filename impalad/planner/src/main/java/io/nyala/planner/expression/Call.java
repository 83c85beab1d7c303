package io.nyala.planner.expression;

import io.nyala.metadata.type.SqlType;
import java.util.List;

/** A function, operator or cast. Its name, its arguments' types and its own type select one implementation. */
public record Call(String function, List<Expr> arguments, SqlType type) implements Expr {
    public Call {
        arguments = List.copyOf(arguments);
    }

    @Override
    public List<Expr> operands() {
        return arguments;
    }

    @Override
    public Expr withOperands(List<Expr> operands) {
        return new Call(function, operands, type);
    }
}
