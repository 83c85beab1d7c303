package io.nyala.planner.expression;

import io.nyala.metadata.function.UserCode;
import io.nyala.metadata.type.SqlType;
import java.util.List;

/** A call of a user's function. Only executors run it, and it may make a value of NULL arguments. */
public record UserCall(UserCode code, List<Expr> arguments, SqlType type, boolean deterministic) implements Expr {
    public UserCall {
        arguments = List.copyOf(arguments);
    }

    public static boolean isVolatile(Expr expression) {
        return expression instanceof UserCall call && !call.deterministic;
    }

    @Override
    public List<Expr> operands() {
        return arguments;
    }

    @Override
    public Expr withOperands(List<Expr> operands) {
        return new UserCall(code, operands, type, deterministic);
    }
}
