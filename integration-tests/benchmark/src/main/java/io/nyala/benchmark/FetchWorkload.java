package io.nyala.benchmark;

import io.nyala.benchmark.engine.DuckDbEngine;
import io.nyala.benchmark.engine.Engine;
import io.nyala.benchmark.engine.NyalaEngine;
import io.nyala.benchmark.engine.TrinoEngine;
import io.nyala.benchmark.fetch.FlightFetch;
import io.nyala.benchmark.fetch.JdbcFetch;
import io.nyala.benchmark.fetch.Totals;
import io.nyala.deploy.minicluster.Node;
import io.nyala.shell.client.Endpoint;
import io.nyala.testing.tpch.TpchData;
import java.io.IOException;
import java.io.PrintStream;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.concurrent.Callable;

/** Times the fetch of all of TPC-H's lineitem: from Trino with its driver, and from Nyala with Hive's and with Arrow's client. */
record FetchWorkload(BenchmarkOptions options) {
    private static final String QUERY = "SELECT * FROM lineitem";
    private static final String ROW = "%-18s %10s %10s %12s %16s%n";

    /** Gives whether every client saw what DuckDB finds in the files. */
    boolean run(PrintStream out) throws IOException, SQLException {
        TpchData data = options.data();
        System.err.println("Preparing " + data.name() + " in " + data.root() + "; the first time takes minutes");
        data.generate();
        Totals expected;
        try (Engine duckDb = new DuckDbEngine(data, options.resources());
                Connection connection = duckDb.connect()) {
            expected = JdbcFetch.run(connection, QUERY);
        }
        Map<String, Timing> timings = new LinkedHashMap<>();
        if (options.engines.contains(BenchmarkOptions.EngineName.TRINO)) {
            try (Engine trino = new TrinoEngine(data, options.resources());
                    Connection connection = trino.connect()) {
                timings.put("Trino, JDBC", measure(() -> JdbcFetch.run(connection, QUERY), expected));
            }
        }
        try (NyalaEngine nyala = new NyalaEngine(data, options.resources(), options.impalads);
                Connection connection = nyala.connect()) {
            timings.put("Nyala, JDBC", measure(() -> JdbcFetch.run(connection, QUERY), expected));
            Node coordinator = nyala.impalads().getFirst();
            Endpoint flight = new Endpoint(coordinator.host(), coordinator.port("flight_sql_port"));
            String qualified = "SELECT * FROM " + data.name() + ".lineitem";
            timings.put("Nyala, Flight SQL", measure(() -> FlightFetch.run(flight, qualified), expected));
        }
        out.printf(
                "Fetching the %,d rows of lineitem of %s; milliseconds, median of %d runs after 1 cold and %d warm-up%n",
                expected.rows(), data.name(), options.runs, options.warmups);
        print(timings, expected.rows(), out);
        return timings.values().stream().allMatch(Timing::passed);
    }

    private Timing measure(Callable<Totals> fetch, Totals expected) {
        Timing timing = new Timing();
        for (int run = 0; run <= options.warmups + options.runs && timing.passed(); run++) {
            long start = System.nanoTime();
            try {
                Totals seen = fetch.call();
                if (!seen.equals(expected)) {
                    timing.fail("wrong answer: " + seen + ", not " + expected);
                }
            } catch (Exception e) {
                timing.fail("error: " + e);
            }
            double millis = (System.nanoTime() - start) / 1e6;
            System.err.printf("A fetch took %.1f s%n", millis / 1000);
            if (run == 0) {
                timing.addCold(millis);
            } else if (run > options.warmups) {
                timing.add(millis);
            }
        }
        return timing;
    }

    private static void print(Map<String, Timing> timings, long rows, PrintStream out) {
        out.printf(ROW, "client", "time", "(cold)", "rows/s", "times the first");
        Timing first = timings.values().iterator().next();
        timings.forEach((client, timing) -> timing.failure()
                .ifPresentOrElse(
                        why -> out.printf("%-18s FAILED: %s%n", client, why),
                        () -> out.printf(
                                ROW,
                                client,
                                Math.round(timing.median()),
                                Math.round(timing.cold()),
                                "%,d".formatted(Math.round(1000.0 * (double) rows / timing.median())),
                                first.passed() ? "%.2f as fast".formatted(first.median() / timing.median()) : "-")));
    }
}
