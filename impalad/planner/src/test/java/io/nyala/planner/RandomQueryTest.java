package io.nyala.planner;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import io.nyala.columns.Value;
import io.nyala.metadata.error.ErrorCode;
import io.nyala.metadata.error.NyalaException;
import io.nyala.metadata.table.ColumnDescriptor;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/**
 * Plans random queries from random statistics, runs the fragments on tiny tables full of NULLs, and compares the rows
 * with DuckDB's.
 */
class RandomQueryTest {
    private static final int QUERIES = Integer.getInteger("nyala.randomQueries", 200);
    private static final int MAX_QUERY_LENGTH = 1500;
    private static final List<Integer> TABLE_SIZES = List.of(7, 6, 4, 1);
    private static final List<PlannerOptions> MODES = List.of(
            PlannerOptions.of(1, true),
            PlannerOptions.of(3, false),
            new PlannerOptions(2, false, 0, PlannerOptions.RuntimeFilterMode.OFF, false));

    private final List<String> failures = new ArrayList<>();
    private int compared;

    @Test
    void everyModeGivesTheRightRows() throws SQLException {
        try (Connection connection = DriverManager.getConnection("jdbc:duckdb:");
                Statement oracle = connection.createStatement()) {
            oracle.execute("set threads = 1; pragma disable_optimizer");
            Map<String, List<List<Value>>> tables = load(oracle, new Random(1));
            for (int seed = 0; seed < QUERIES; seed++) {
                Random random = new Random(seed * 7919L);
                String sql = Stream.generate(new RandomQueries(random)::query)
                        .filter(text -> text.length() < MAX_QUERY_LENGTH)
                        .findFirst()
                        .orElseThrow();
                Optional<List<String>> expected = answer(oracle, sql);
                StatisticsCatalog catalog = statistics(random);
                expected.ifPresent(rows -> MODES.forEach(mode -> compare(sql, catalog, mode, tables, rows)));
            }
        }
        failures.sort(Comparator.comparingInt(String::length));
        assertThat(failures.stream().limit(5))
                .as("the shortest of %d failures", failures.size())
                .isEmpty();
        assertThat(compared).isGreaterThan(QUERIES * MODES.size() * 3 / 4);
    }

    private void compare(
            String sql,
            StatisticsCatalog catalog,
            PlannerOptions mode,
            Map<String, List<List<Value>>> tables,
            List<String> expected) {
        try {
            List<String> actual = sorted(ClusterSimulation.run(catalog.plan(sql, mode), tables, mode.executors()));
            compared++;
            if (!actual.equals(expected)) {
                failures.add("%s%n%s%ngave %s%nnot  %s%n".formatted(sql, mode, actual, expected));
            }
        } catch (RuntimeException failure) {
            if (!isExcusable(failure)) {
                failures.add("%s%n%s%nfailed with %s at %s%n"
                        .formatted(
                                sql,
                                mode,
                                failure,
                                Arrays.stream(failure.getStackTrace()).limit(3).toList()));
            }
        }
    }

    /** SQL leaves open whether a scalar subquery with two rows fails for an outer row that is dropped anyway. */
    private static boolean isExcusable(RuntimeException failure) {
        return failure instanceof NyalaException refusal
                && (refusal.code() == ErrorCode.SUBQUERY_NOT_SCALAR
                        || refusal.code() == ErrorCode.MEMORY_LIMIT_EXCEEDED
                        || refusal.detail().contains("depend on a LIMIT"));
    }

    private static StatisticsCatalog statistics(Random random) {
        StatisticsCatalog catalog = new StatisticsCatalog();
        for (String table : RandomQueries.TABLES) {
            long rows = 1L << (7 + random.nextInt(20));
            catalog.table(
                    table,
                    rows,
                    RandomQueries.COLUMNS.stream()
                            .map(name -> StatisticsCatalog.column(name, rows >> random.nextInt(7)))
                            .toArray(ColumnDescriptor[]::new));
        }
        return random.nextInt(5) == 0 ? catalog.withoutStatistics() : catalog;
    }

    private static Map<String, List<List<Value>>> load(Statement oracle, Random random) throws SQLException {
        Map<String, List<List<Value>>> tables = new HashMap<>();
        for (int i = 0; i < TABLE_SIZES.size(); i++) {
            String table = RandomQueries.TABLES.get(i);
            oracle.execute("create table " + table + " (a int, b int, c int)");
            for (int row = 0; row < TABLE_SIZES.get(i); row++) {
                String values = random.ints(3, -1, 4)
                        .mapToObj(value -> value < 0 ? "null" : Integer.toString(value))
                        .collect(joining(", "));
                oracle.execute("insert into " + table + " values (" + values + ")");
            }
            tables.put(StatisticsCatalog.DATABASE + "." + table, read(oracle, "select * from " + table));
        }
        return tables;
    }

    /** Nothing, if DuckDB refuses the query or finds that a scalar subquery has two rows. */
    private static Optional<List<String>> answer(Statement oracle, String sql) throws SQLException {
        Statement own = oracle.getConnection().createStatement();
        try (own) {
            return Optional.of(sorted(read(own, sql)));
        } catch (SQLException _) {
            return Optional.empty();
        }
    }

    private static List<List<Value>> read(Statement oracle, String sql) throws SQLException {
        List<List<Value>> rows = new ArrayList<>();
        try (ResultSet result = oracle.executeQuery(sql)) {
            while (result.next()) {
                List<Value> row = new ArrayList<>();
                for (int column = 1; column <= RandomQueries.COLUMNS.size(); column++) {
                    long value = result.getLong(column);
                    row.add(result.wasNull() ? Value.NULL : new Value.OfLong(value));
                }
                rows.add(row);
            }
        }
        return rows;
    }

    private static List<String> sorted(List<List<Value>> rows) {
        return rows.stream()
                .map(row -> row.stream()
                        .map(value -> value instanceof Value.OfLong(long number) ? Long.toString(number) : "null")
                        .collect(joining(":")))
                .sorted()
                .toList();
    }
}
