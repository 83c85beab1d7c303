package io.nyala.planner.expression;

import io.nyala.metadata.type.SqlType;
import java.util.List;

/** SQL's three-valued AND of two or more BOOLEAN operands. */
public record And(List<Expr> operands) implements Expr {
    public And {
        operands = List.copyOf(operands);
    }

    /** The conjunction of any number of terms: TRUE for none. */
    public static Expr of(List<Expr> terms) {
        return switch (terms.size()) {
            case 0 -> Literal.TRUE;
            case 1 -> terms.getFirst();
            default -> new And(terms);
        };
    }

    /** The terms that must all be true for the condition to be. */
    public static List<Expr> conjuncts(Expr condition) {
        if (condition instanceof And(List<Expr> terms)) {
            return terms.stream().flatMap(term -> conjuncts(term).stream()).toList();
        }
        return condition.equals(Literal.TRUE) ? List.of() : List.of(condition);
    }

    @Override
    public SqlType type() {
        return SqlType.BOOLEAN;
    }

    @Override
    public Expr withOperands(List<Expr> operands) {
        return new And(operands);
    }
}
