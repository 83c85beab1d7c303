package io.nyala.benchmark.fetch;

import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.sql.Types;
import java.time.Duration;

/** Reads a result row by row, with the getter of each column's type. */
public final class JdbcFetch {
    private static final int FETCH_SIZE = 10_000;
    private static final long MILLIS_PER_DAY = Duration.ofDays(1).toMillis();

    private JdbcFetch() {}

    /** The JVM's time zone must be UTC. */
    public static Totals run(Connection connection, String sql) throws SQLException {
        try (Statement statement = connection.createStatement()) {
            statement.setFetchSize(FETCH_SIZE);
            ResultSet result = statement.executeQuery(sql);
            int[] types = new int[result.getMetaData().getColumnCount()];
            for (int i = 0; i < types.length; i++) {
                types[i] = result.getMetaData().getColumnType(i + 1);
            }
            long[] sums = new long[types.length];
            long rows = 0;
            for (; result.next(); rows++) {
                for (int i = 0; i < types.length; i++) {
                    sums[i] += read(result, i + 1, types[i]);
                }
            }
            return Totals.of(rows, sums);
        }
    }

    @SuppressWarnings("JavaUtilDate") // It is what JDBC gives.
    private static long read(ResultSet result, int column, int type) throws SQLException {
        return switch (type) {
            case Types.INTEGER, Types.BIGINT -> result.getLong(column);
            case Types.DECIMAL -> result.getBigDecimal(column).unscaledValue().longValue();
            case Types.DATE -> result.getDate(column).getTime() / MILLIS_PER_DAY;
            default -> result.getString(column).length();
        };
    }
}
