package io.nyala.planner.expression;

import io.nyala.metadata.type.SqlType;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A column of a plan, and the expression that reads it. One node defines it, and its id alone identifies it.
 *
 * @param name for EXPLAIN and messages
 */
public record Column(int id, SqlType type, String name) implements Expr {
    @Override
    public List<Expr> operands() {
        return List.of();
    }

    @Override
    public Expr withOperands(List<Expr> operands) {
        return this;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Column column && column.id == id;
    }

    @Override
    public int hashCode() {
        return id;
    }

    @Override
    public String toString() {
        return name + "#" + id;
    }
}
