package io.nyala.planner.expression;

import io.nyala.metadata.type.SqlType;
import java.util.ArrayList;
import java.util.List;

/**
 * Whether a value is among items of its own type, by SQL's NULL rules. The items may be any expressions: those that
 * do not fold to literals become equalities.
 */
public record InList(Expr value, List<Expr> items) implements Expr {
    public InList {
        items = List.copyOf(items);
    }

    @Override
    public SqlType type() {
        return SqlType.BOOLEAN;
    }

    @Override
    public List<Expr> operands() {
        List<Expr> operands = new ArrayList<>(items.size() + 1);
        operands.add(value);
        operands.addAll(items);
        return operands;
    }

    @Override
    public Expr withOperands(List<Expr> operands) {
        return new InList(operands.getFirst(), operands.subList(1, operands.size()));
    }
}
