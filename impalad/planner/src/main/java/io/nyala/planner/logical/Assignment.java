package io.nyala.planner.logical;

import io.nyala.planner.expression.Column;
import io.nyala.planner.expression.Expr;

/** A column and what a {@link Project} computes for it: a new column, or an input column assigned to itself. */
public record Assignment(Column column, Expr value) {
    public static Assignment passThrough(Column column) {
        return new Assignment(column, column);
    }

    public boolean isPassThrough() {
        return column.equals(value);
    }
}
