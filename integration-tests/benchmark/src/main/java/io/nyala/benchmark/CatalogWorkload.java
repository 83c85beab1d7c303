package io.nyala.benchmark;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import io.nyala.deploy.minicluster.ClusterOptions;
import io.nyala.deploy.minicluster.Metrics;
import io.nyala.deploy.minicluster.Minicluster;
import io.nyala.deploy.minicluster.Ports;
import io.nyala.testing.cluster.HiveJdbc;
import io.nyala.testing.cluster.Jdbc;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.UUID;
import org.apache.hadoop.fs.FileUtil;

/** Measures the catalog with a very large table and very many tables, beside one a tenth the size and a few. */
final class CatalogWorkload {
    private static final int PARTITIONS = 100_000;
    private static final int FILES_PER_PARTITION = 10;
    private static final int TABLES = 10_000;
    /** A file system allows one file only so many names. */
    private static final int PARTITIONS_PER_FILE = 1000;

    private static final int PLANS = 300;
    private static final int ADDITIONS = 20;

    private final int partitions;
    private final int tables;
    private final Path data;
    private final Minicluster cluster;
    private final ClusterOptions layout;

    private interface Step {
        void run() throws IOException, SQLException;
    }

    CatalogWorkload(BenchmarkOptions options) throws IOException {
        partitions = (int) (PARTITIONS * options.scale.doubleValue());
        tables = (int) (TABLES * options.scale.doubleValue());
        data = options.directory.toAbsolutePath().resolve("data/partitions_" + partitions);
        cluster = new Minicluster(options.directory.resolve("catalog"), _ -> {});
        layout = ClusterOptions.of(1, Ports.free()).withMemory(options.memoryGibibytes + "g");
    }

    /** Gives whether the answers were right. */
    boolean run(PrintStream out) throws IOException, SQLException {
        System.err.printf("Preparing %d partitions in %s%n", partitions, data);
        writeFiles();
        cluster.kill();
        FileUtil.fullyDelete(cluster.directory().toFile());
        try {
            createModels();
            double withFew = startUp();
            multiplyModels();
            double withMany = startUp();
            out.printf(
                    "Start-up and a first query: %.1f s with 3 tables, %.1f s with %d more%n",
                    withFew / 1000, withMany / 1000, tables);
            cluster.start(layout);
            try (Connection session = connect()) {
                return measure(session, out);
            }
        } finally {
            cluster.kill();
        }
    }

    private boolean measure(Connection session, PrintStream out) throws IOException, SQLException {
        List<String> sums = new ArrayList<>();
        out.printf(
                "First query of one of %d partitions: %.0f ms%n",
                partitions, millis(() -> sums.addAll(sumOf(session, "large", 7))));
        Timing plans = new Timing();
        for (int run = -PLANS; run < PLANS; run++) {
            double time = millis(() -> Jdbc.rows(session, "EXPLAIN SELECT sum(n) FROM large WHERE p = 7"));
            if (run >= 0) {
                plans.add(time);
            }
        }
        out.printf("Planning it warm, as EXPLAIN through JDBC: %.1f ms, median of %d%n", plans.median(), PLANS);
        measureAdditions(session, out);

        List<String> plan = new ArrayList<>();
        double loading = millis(() -> plan.addAll(Jdbc.rows(session, "EXPLAIN SELECT sum(n) FROM large")));
        long cached = (long) Metrics.of(cluster.node("catalogd"))
                .value("catalog_partitions_cached")
                .orElseThrow();
        out.printf(
                "Loading all: %.0f s. catalogd then holds %d partitions in %d MB of its 1 GB heap%n",
                loading / 1000, cached, liveHeap() >> 20);
        boolean isRight = sums.equals(List.of(String.valueOf(FILES_PER_PARTITION)))
                && plan.stream().anyMatch(line -> line.contains(" files=" + partitions * FILES_PER_PARTITION + " "));
        out.println(isRight ? "The answers are right." : "Wrong answers: " + sums + " " + plan);
        return isRight;
    }

    private void measureAdditions(Connection session, PrintStream out) throws IOException, SQLException {
        Map<String, Timing> additions = Map.of("large", new Timing(), "tenth", new Timing());
        Map<String, Timing> queries = Map.of("large", new Timing(), "tenth", new Timing());
        for (int run = -ADDITIONS; run < ADDITIONS; run++) {
            int value = partitions + ADDITIONS + run;
            for (String table : additions.keySet()) {
                Path location = cluster.directory().toAbsolutePath().resolve("added/" + table + value);
                double adding = millis(() -> Jdbc.execute(
                        session,
                        "ALTER TABLE %s ADD PARTITION (p = %d) LOCATION %s"
                                .formatted(table, value, literal(location))));
                double querying = millis(() -> sumOf(session, table, value));
                if (run >= 0) {
                    requireNonNull(additions.get(table)).add(adding);
                    requireNonNull(queries.get(table)).add(querying);
                }
            }
        }
        compare("Adding a partition", additions, out);
        compare("The first query of it", queries, out);
    }

    private static void compare(String step, Map<String, Timing> byTable, PrintStream out) {
        double large = requireNonNull(byTable.get("large")).median();
        double tenth = requireNonNull(byTable.get("tenth")).median();
        out.printf(
                "%s: %.0f ms, and %.0f ms in a table a tenth the size; ratio %.2f%n",
                step, large, tenth, large / tenth);
    }

    private static List<String> sumOf(Connection session, String table, int partition) throws SQLException {
        return Jdbc.rows(session, "SELECT sum(n) FROM %s WHERE p = %d".formatted(table, partition));
    }

    /** Each holds the row 1. They are links, which take no blocks. */
    private void writeFiles() throws IOException {
        Path done = data.resolve("_done");
        if (Files.exists(done)) {
            return;
        }
        FileUtil.fullyDelete(data.toFile());
        Random random = new Random(1);
        for (int partition = 0; partition < partitions; partition++) {
            Path directory = Files.createDirectories(data.resolve("p=" + partition));
            Path source = data.resolve("_row" + partition / PARTITIONS_PER_FILE);
            if (partition % PARTITIONS_PER_FILE == 0) {
                Files.writeString(source, "1\n");
            }
            for (int file = 0; file < FILES_PER_PARTITION; file++) {
                UUID job = new UUID(random.nextLong(), random.nextLong());
                Files.createLink(directory.resolve("part-0000" + file + "-" + job + ".c000.txt"), source);
            }
        }
        Files.createFile(done);
    }

    private void createModels() throws IOException, SQLException {
        cluster.start(layout);
        try (Connection session = connect()) {
            Jdbc.execute(session, "CREATE TABLE plain (n INT)");
            for (String table : List.of("large", "tenth")) {
                Jdbc.execute(
                        session,
                        "CREATE EXTERNAL TABLE %s (n INT) PARTITIONED BY (p INT) STORED AS TEXTFILE LOCATION %s"
                                .formatted(table, literal(data)),
                        "ALTER TABLE %s ADD PARTITION (p = 0)".formatted(table));
            }
        }
        cluster.stop();
    }

    private void multiplyModels() throws SQLException {
        try (MetastoreCloner metastore = new MetastoreCloner(cluster.directory().toAbsolutePath())) {
            metastore.addPartitions("large", data, partitions);
            metastore.addPartitions("tenth", data, partitions / 10);
            metastore.addTables("plain", tables);
        }
    }

    private double startUp() throws IOException, SQLException {
        double time = millis(() -> {
            cluster.start(layout);
            try (Connection session = connect()) {
                Jdbc.rows(session, "SHOW TABLES");
                Jdbc.rows(session, "SELECT * FROM plain");
            }
        });
        cluster.stop();
        return time;
    }

    /** In bytes, after a full collection. */
    private long liveHeap() throws IOException {
        String jcmd = Path.of(System.getProperty("java.home"), "bin", "jcmd").toString();
        long catalogd = cluster.process(cluster.node("catalogd")).orElseThrow().pid();
        Process histogram = new ProcessBuilder(jcmd, String.valueOf(catalogd), "GC.class_histogram").start();
        String text = new String(histogram.getInputStream().readAllBytes(), UTF_8).strip();
        return Long.parseLong(text.substring(text.lastIndexOf(' ') + 1));
    }

    private Connection connect() throws IOException, SQLException {
        return HiveJdbc.connect(cluster.coordinators().getFirst().endpoint(), "default");
    }

    private static String literal(Path path) {
        return "'file://" + path.toString().replace("\\", "\\\\").replace("'", "\\'") + "'";
    }

    private static double millis(Step step) throws IOException, SQLException {
        long start = System.nanoTime();
        step.run();
        return (System.nanoTime() - start) / 1e6;
    }
}
