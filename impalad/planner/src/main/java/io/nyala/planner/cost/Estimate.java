package io.nyala.planner.cost;

import io.nyala.planner.expression.Calls;
import io.nyala.planner.expression.Column;
import io.nyala.planner.expression.Expr;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;

/** What a node is expected to put out: at least one row, so that products of estimates stay comparable. */
public record Estimate(double rows, Map<Column, ColumnEstimate> columns) {
    /** Keeps products of many large tables finite. */
    private static final double MAX_ROWS = 1e30;

    /** An estimate in which no column has more distinct values than there are rows. */
    public static Estimate of(double rows, Map<Column, ColumnEstimate> columns) {
        double bounded = Math.clamp(rows, 1, MAX_ROWS);
        Map<Column, ColumnEstimate> capped = new HashMap<>(columns);
        capped.replaceAll((_, column) -> column.inAtMost(bounded));
        return new Estimate(bounded, capped);
    }

    /** An expression over one column is taken to be spread as that column is. */
    public ColumnEstimate column(Expr expression) {
        ColumnEstimate known = expression instanceof Column column ? columns.get(column) : null;
        if (known != null) {
            return known;
        }
        Set<Column> read = expression.columns();
        if (read.isEmpty() && !Calls.isVolatile(expression)) {
            return ColumnEstimate.constant(expression.type());
        }
        ColumnEstimate source = read.size() == 1 ? columns.get(read.iterator().next()) : null;
        if (source == null) {
            return ColumnEstimate.unknown(expression.type(), new ColumnEstimate.Origin(rows));
        }
        return Calls.castOperand(expression)
                        .filter(operand ->
                                operand instanceof Column && operand.type().isNumeric())
                        .isPresent()
                ? source
                : source.transformedTo(expression.type());
    }

    public double bytes() {
        return rows
                * Math.max(
                        1,
                        columns.values().stream()
                                .mapToDouble(ColumnEstimate::width)
                                .sum());
    }
}
