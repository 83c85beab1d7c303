package io.nyala.planner.expression;

import io.nyala.metadata.type.SqlType;
import java.util.List;

/** SQL's three-valued OR of two or more BOOLEAN operands. */
public record Or(List<Expr> operands) implements Expr {
    public Or {
        operands = List.copyOf(operands);
    }

    /** The disjunction of any number of terms: FALSE for none. */
    public static Expr of(List<Expr> terms) {
        return switch (terms.size()) {
            case 0 -> Literal.FALSE;
            case 1 -> terms.getFirst();
            default -> new Or(terms);
        };
    }

    /** The terms of which one must be true for the condition to be. */
    public static List<Expr> disjuncts(Expr condition) {
        if (condition instanceof Or(List<Expr> terms)) {
            return terms.stream().flatMap(term -> disjuncts(term).stream()).toList();
        }
        return condition.equals(Literal.FALSE) ? List.of() : List.of(condition);
    }

    @Override
    public SqlType type() {
        return SqlType.BOOLEAN;
    }

    @Override
    public Expr withOperands(List<Expr> operands) {
        return new Or(operands);
    }
}
