package io.nyala.planner.logical;

import io.nyala.planner.expression.Column;
import java.util.function.UnaryOperator;

/** One column of an ordering. */
public record SortKey(Column column, boolean descending, boolean nullsFirst) {
    SortKey renamed(UnaryOperator<Column> renaming) {
        return new SortKey(renaming.apply(column), descending, nullsFirst);
    }
}
