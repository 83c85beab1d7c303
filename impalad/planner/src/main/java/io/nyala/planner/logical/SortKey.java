package io.nyala.planner.logical;

import io.nyala.planner.expression.Column;

/** One column of an ordering. */
public record SortKey(Column column, boolean descending, boolean nullsFirst) {}
