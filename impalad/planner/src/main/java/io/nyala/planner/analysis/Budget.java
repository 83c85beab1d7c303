package io.nyala.planner.analysis;

import io.nyala.metadata.error.Position;
import io.nyala.planner.expression.Expr;
import io.nyala.sql.SqlParser;
import java.util.function.Supplier;

/**
 * Bounds the size of a plan. A WITH entry is copied for each use, and so is the operand of BETWEEN or NULLIF, so a
 * short text can stand for a plan that no memory holds.
 */
final class Budget {
    private static final int MAX_NODES = 2_000_000;

    /** One level of the parser's is at most a query or an operand, below an OR, a {@code ||} and an AND. */
    private static final int MAX_DEPTH = 4 * (SqlParser.MAX_NESTING + 2);

    private int nodes;
    private int depth;

    void spend(int count, Position position) {
        nodes += count;
        if (nodes > MAX_NODES) {
            throw Errors.invalid(
                    position,
                    "the query is too large: written out in full, it has over " + MAX_NODES
                            + " columns and expressions");
        }
    }

    /** Accounts for one more use of an expression. */
    Expr copy(Expr expression, Position position) {
        spend(1, position);
        expression.operands().forEach(operand -> copy(operand, position));
        return expression;
    }

    /** Analyses a node that lies below the current one. */
    <T> T descend(Position position, Supplier<T> analysis) {
        spend(1, position);
        if (++depth > MAX_DEPTH) {
            throw Errors.invalid(position, "the query is nested too deeply once its WITH clauses are written out");
        }
        T result = analysis.get();
        depth--;
        return result;
    }
}
