package io.nyala.benchmark;

import io.nyala.benchmark.engine.Engine;
import io.nyala.benchmark.engine.NyalaEngine;
import io.nyala.deploy.launch.Program;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Times {@code get_json_object} against Hive's class for it, loaded as a UDF into the same small impalad. */
final class JsonWorkload {
    private static final String BUILT_IN = "get_json_object";
    private static final String HIVE = "hive_json";

    /** The launcher adds 128 MB to this limit, for a heap of 512 MB. */
    private static final int MEMORY_LIMIT_MEBIBYTES = 384;

    private static final String ROW = "%-20s %12s %12s %8s%n";

    /** The text has {@code F} in place of the function. */
    private record Query(String name, String text) {
        String with(String function) {
            return text.replace("F(", function + "(");
        }
    }

    private static final List<Query> QUERIES = List.of(
            new Query("key", "SELECT F(document, '$.type'), count(*) FROM events GROUP BY 1 ORDER BY 1"),
            new Query("nested key", "SELECT sum(CAST(F(document, '$.user.id') AS BIGINT)) FROM events"),
            new Query("wildcard", "SELECT sum(length(F(document, '$.items[*].sku'))) FROM events"),
            new Query("rare key", "SELECT F(document, '$.note'), count(*) FROM events GROUP BY 1 ORDER BY 1"),
            new Query(
                    "three paths",
                    "SELECT F(document, '$.user.country'), max(F(document, '$.user.name')),"
                            + " sum(CAST(F(document, '$.items[0].price') AS DECIMAL(9,2)))"
                            + " FROM events GROUP BY 1 ORDER BY 1"));

    private final BenchmarkOptions options;

    JsonWorkload(BenchmarkOptions options) {
        this.options = options;
    }

    /** Gives whether the two functions agreed on every answer. */
    boolean run(PrintStream out) throws IOException, SQLException {
        JsonEvents events = options.jsonEvents();
        System.err.println("Preparing " + events.database() + " in " + events.root());
        events.generate();
        try (Engine engine = new NyalaEngine(
                        events.database(), setUp(events), options.resources(), 1, MEMORY_LIMIT_MEBIBYTES);
                Client client = new Client(engine, options.timeout())) {
            out.printf(
                    "%,d documents, a heap of 512 MB, %d threads; milliseconds, median of %d runs after %d warm-up%n",
                    events.rows(), options.threads, options.runs, options.warmups);
            return compare(client, out);
        }
    }

    private boolean compare(Client client, PrintStream out) throws SQLException {
        out.printf(ROW, "query", "built-in", "Hive's UDF", "ratio");
        double builtInTotal = 0;
        double hiveTotal = 0;
        for (Query query : QUERIES) {
            Timing builtIn = new Timing();
            Timing hive = new Timing();
            for (int run = -options.warmups; run < options.runs; run++) {
                Client.Result ours = client.run(query.with(BUILT_IN));
                Client.Result theirs = client.run(query.with(HIVE));
                if (!text(ours).equals(text(theirs))) {
                    out.printf("%s: the answers differ: %s and %s%n", query.name(), text(ours), text(theirs));
                    return false;
                }
                if (run >= 0) {
                    builtIn.add(ours.millis());
                    hive.add(theirs.millis());
                }
            }
            print(query.name(), builtIn.median(), hive.median(), out);
            builtInTotal += builtIn.median();
            hiveTotal += hive.median();
        }
        print("total", builtInTotal, hiveTotal, out);
        out.println("All answers agree.");
        return true;
    }

    private static void print(String name, double builtIn, double hive, PrintStream out) {
        out.printf(ROW, name, Math.round(builtIn), Math.round(hive), "%.1f".formatted(hive / builtIn));
    }

    private static String text(Client.Result result) {
        return Arrays.deepToString(result.rows().toArray());
    }

    private static List<String> setUp(JsonEvents events) throws IOException {
        Path jar = Program.IMPALAD.pluginClassPaths().values().stream()
                .flatMap(List::stream)
                .filter(entry -> String.valueOf(entry.getFileName()).startsWith("hive-exec"))
                .findAny()
                .orElseThrow(() -> new IOException("the build has no hive-exec jar"));
        String location = ("file://" + jar).replace("\\", "\\\\").replace("'", "\\'");
        String function = events.database() + "." + HIVE;
        List<String> statements = new ArrayList<>(events.createStatements());
        statements.add("DROP FUNCTION IF EXISTS " + function);
        statements.add("CREATE FUNCTION %s LOCATION '%s' SYMBOL='org.apache.hadoop.hive.ql.udf.UDFJson'"
                .formatted(function, location));
        return statements;
    }
}
