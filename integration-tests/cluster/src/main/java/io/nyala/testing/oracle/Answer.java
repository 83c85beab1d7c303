package io.nyala.testing.oracle;

import static java.util.stream.Collectors.joining;

import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A query's right answer: runs of rows that tie under its ORDER BY. Any order is right within a run,
 * and where LIMIT cuts a run short, any of that run's rows are right.
 */
public record Answer(List<List<@Nullable Object[]>> runs, int rowCount) {
    private static final Pattern LIMIT = Pattern.compile("(?i)\\slimit\\s+(\\d+)\\s*$");

    /**
     * Asks DuckDB twice, without the LIMIT, with ties broken by every output column: upwards, then
     * downwards. The stretches that come back reversed are the ties; the sort keys need no parsing.
     */
    public static Answer of(Connection duckDb, String sql) throws SQLException {
        Matcher limit = LIMIT.matcher(sql);
        int maxRows = limit.find() ? Integer.parseInt(limit.group(1)) : Integer.MAX_VALUE;
        String unlimited = limit.replaceFirst("");
        if (!endsInOrderBy(unlimited)) {
            List<@Nullable Object[]> rows = query(duckDb, unlimited);
            return new Answer(List.of(rows), Math.min(maxRows, rows.size()));
        }
        int columns = query(duckDb, "DESCRIBE " + unlimited).size();
        List<@Nullable Object[]> up = query(duckDb, unlimited + tieBreak(columns, "asc nulls last"));
        List<@Nullable Object[]> down = query(duckDb, unlimited + tieBreak(columns, "desc nulls first"));
        if (up.size() != down.size()) {
            throw new SQLException("DuckDB's answer changes from run to run");
        }
        int rowCount = Math.min(maxRows, up.size());
        List<List<@Nullable Object[]>> runs = new ArrayList<>();
        for (int start = 0; start < rowCount; start += runs.getLast().size()) {
            runs.add(List.copyOf(up.subList(start, endOfRun(up, down, start))));
        }
        return new Answer(runs, rowCount);
    }

    /** Whether the last ORDER BY belongs to the whole query, not to a window or a subquery. */
    private static boolean endsInOrderBy(String sql) {
        int at = sql.toLowerCase(Locale.ROOT).lastIndexOf("order by");
        return at >= 0
                && sql.substring(at)
                                .chars()
                                .map(c -> c == '(' ? 1 : c == ')' ? -1 : 0)
                                .sum()
                        == 0;
    }

    private static String tieBreak(int columns, String direction) {
        return IntStream.rangeClosed(1, columns)
                .mapToObj(i -> ", " + i + " " + direction)
                .collect(joining());
    }

    private static int endOfRun(List<@Nullable Object[]> up, List<@Nullable Object[]> down, int start)
            throws SQLException {
        for (int last = start; last < up.size(); last++) {
            int i = start;
            while (i <= last && Values.agree(up.get(i), down.get(start + last - i))) {
                i++;
            }
            if (i > last) {
                return last + 1;
            }
        }
        throw new SQLException("DuckDB's answer changes from run to run");
    }

    private static List<@Nullable Object[]> query(Connection connection, String sql) throws SQLException {
        try (Statement statement = connection.createStatement();
                ResultSet results = statement.executeQuery(sql)) {
            return Values.fetch(results);
        }
    }

    /** What is wrong with these rows, if anything. */
    public Optional<String> fault(List<@Nullable Object[]> rows) {
        if (rows.size() != rowCount) {
            return Optional.of("%d rows, expected %d".formatted(rows.size(), rowCount));
        }
        int at = 0;
        for (List<@Nullable Object[]> run : runs) {
            List<@Nullable Object[]> unmatched = new ArrayList<>(run);
            for (; at < rowCount && !unmatched.isEmpty(); at++) {
                if (!removeMatch(unmatched, rows.get(at))) {
                    return Optional.of("row %d is %s, expected %s%s"
                            .formatted(
                                    at + 1,
                                    Arrays.toString(rows.get(at)),
                                    Arrays.toString(unmatched.getFirst()),
                                    unmatched.size() > 1 ? " or a row that ties with it" : ""));
                }
            }
        }
        return Optional.empty();
    }

    private static boolean removeMatch(List<@Nullable Object[]> candidates, @Nullable Object[] row) {
        for (int i = 0; i < candidates.size(); i++) {
            if (Values.agree(candidates.get(i), row)) {
                candidates.remove(i);
                return true;
            }
        }
        return false;
    }
}
