package io.nyala.planner.expression;

import io.nyala.metadata.type.SqlType;
import java.util.ArrayList;
import java.util.List;

/** The result of the first condition that is true. No other result is evaluated. All results have one type. */
public record Case(List<Expr> conditions, List<Expr> results, Expr otherwise) implements Expr {
    public Case {
        conditions = List.copyOf(conditions);
        results = List.copyOf(results);
    }

    /** The value where the condition is true, and NULL elsewhere. */
    public static Expr when(Expr condition, Expr value) {
        return condition.equals(Literal.TRUE)
                ? value
                : new Case(List.of(condition), List.of(value), Literal.nullOf(value.type()));
    }

    @Override
    public SqlType type() {
        return otherwise.type();
    }

    @Override
    public List<Expr> operands() {
        List<Expr> operands = new ArrayList<>(conditions);
        operands.addAll(results);
        operands.add(otherwise);
        return operands;
    }

    @Override
    public Expr withOperands(List<Expr> operands) {
        int branches = conditions.size();
        return new Case(operands.subList(0, branches), operands.subList(branches, 2 * branches), operands.getLast());
    }
}
