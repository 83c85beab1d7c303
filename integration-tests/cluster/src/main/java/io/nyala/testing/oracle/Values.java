package io.nyala.testing.oracle;

import java.math.BigDecimal;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Types;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads results into a form that all drivers share, and says when two values agree. */
public final class Values {
    private static final double RELATIVE_TOLERANCE = 1e-9;
    private static final int FEWEST_ROUNDED_PLACES = 2;
    private static final int FEWEST_QUOTIENT_PLACES = 6;

    private Values() {}

    /** Every row; a value is null, a BigDecimal at its declared scale, a Double or a String. */
    public static List<@Nullable Object[]> fetch(ResultSet results) throws SQLException {
        ResultSetMetaData columns = results.getMetaData();
        int[] scales = new int[columns.getColumnCount()];
        for (int i = 0; i < scales.length; i++) {
            if (columns.getColumnType(i + 1) == Types.DECIMAL) {
                scales[i] = columns.getScale(i + 1);
            }
        }
        List<@Nullable Object[]> rows = new ArrayList<>();
        while (results.next()) {
            @Nullable Object[] row = new @Nullable Object[scales.length];
            for (int i = 0; i < row.length; i++) {
                row[i] = normalize(results.getObject(i + 1), scales[i]);
            }
            rows.add(row);
        }
        return rows;
    }

    private static @Nullable Object normalize(@Nullable Object value, int scale) {
        return switch (value) {
            case null -> null;
            case BigDecimal decimal -> decimal.setScale(Math.max(scale, decimal.scale()));
            case Double number -> number;
            case Float number -> number.doubleValue();
            case Number integer -> new BigDecimal(integer.toString());
            default -> value.toString();
        };
    }

    static boolean agree(@Nullable Object[] left, @Nullable Object[] right) {
        if (left.length != right.length) {
            return false;
        }
        for (int i = 0; i < left.length; i++) {
            if (!agree(left[i], right[i])) {
                return false;
            }
        }
        return true;
    }

    /**
     * Exact numbers of one scale must be equal. Engines give quotients and averages different types,
     * so otherwise the coarser number may be the finer one rounded, though never to under two places.
     * A sum of rounded decimal quotients may be off by two units in its last place.
     */
    private static boolean agree(@Nullable Object left, @Nullable Object right) {
        if (left == null || right == null) {
            return left == null && right == null;
        }
        if (left.equals(right)) {
            return true;
        }
        if (!(left instanceof Number a && right instanceof Number b)) {
            return false;
        }
        int coarser = Math.min(places(a), places(b));
        boolean mayBeRounded = places(a) != places(b) && coarser >= FEWEST_ROUNDED_PLACES;
        BigDecimal slack = mayBeRounded
                ? BigDecimal.valueOf(coarser >= FEWEST_QUOTIENT_PLACES ? 20 : 5, coarser + 1)
                : BigDecimal.ZERO;
        if (a instanceof BigDecimal x && b instanceof BigDecimal y) {
            return x.subtract(y).abs().compareTo(slack) <= 0;
        }
        double magnitude = Math.min(Math.abs(a.doubleValue()), Math.abs(b.doubleValue()));
        return Math.abs(a.doubleValue() - b.doubleValue()) <= slack.doubleValue() + RELATIVE_TOLERANCE * magnitude;
    }

    private static int places(Number number) {
        return number instanceof BigDecimal decimal ? decimal.scale() : Integer.MAX_VALUE;
    }
}
