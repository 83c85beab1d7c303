package io.nyala.benchmark;

import io.nyala.benchmark.engine.NyalaEngine;
import io.nyala.deploy.minicluster.Metrics;
import io.nyala.deploy.minicluster.Node;
import io.nyala.deploy.minicluster.Polling;
import io.nyala.shell.client.ClientException;
import io.nyala.shell.client.Operation;
import io.nyala.shell.client.Session;
import io.nyala.testing.tpch.TpchData;
import java.io.IOException;
import java.io.PrintStream;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.concurrent.TimeUnit;

/** Cancels long queries at random moments, and times how long it takes until no impalad holds anything. */
final class CancelWorkload {
    private static final int IMPALADS = 3;
    private static final int MEBIBYTES_EACH = 1024;
    private static final int CANCELS_PER_RUN = 3;
    private static final int MAX_MILLIS_BEFORE_CANCEL = 2500;
    private static final Duration PATIENCE = Duration.ofMinutes(1);
    private static final List<String> HELD = List.of(
            "memory_reserved_bytes",
            "executor_fragments_running",
            "executor_queries_running",
            "scratch_used_bytes",
            "scratch_files_open");
    private static final String MANY_ROWS =
            "(select l_orderkey * 25 + n_nationkey k, l_comment c from lineitem, nation)";
    private static final Map<String, String> QUERIES = new TreeMap<>(Map.of(
            "aggregation", "select count(*) from (select k, c from " + MANY_ROWS + " t group by k, c) g",
            "cross join",
                    "select count(*) from lineitem a, lineitem b where a.l_partkey + b.l_partkey = a.l_orderkey * b.l_suppkey",
            "hash join", "select max(b.c) from " + MANY_ROWS + " a join " + MANY_ROWS + " b on a.k = b.k",
            "sort", "select * from " + MANY_ROWS + " t order by c, k",
            "window",
                    "select max(r) from (select rank() over (partition by k % 100 order by c) r from " + MANY_ROWS
                            + " t) w"));

    private final BenchmarkOptions options;
    private final Random random = new Random(1);

    CancelWorkload(BenchmarkOptions options) {
        this.options = options;
    }

    void run(PrintStream out) throws IOException, SQLException {
        TpchData data = options.data();
        data.generate();
        try (NyalaEngine engine = new NyalaEngine(
                        data.name(),
                        data.createStatements(data.name()),
                        options.resources(),
                        IMPALADS,
                        MEBIBYTES_EACH);
                Session session = Session.open(engine.impalads().getFirst().endpoint())) {
            session.execute("use " + data.name());
            out.printf("Milliseconds from the request to cancel until %d impalads hold nothing%n", IMPALADS);
            for (Map.Entry<String, String> query : QUERIES.entrySet()) {
                List<Long> times = new ArrayList<>();
                for (int i = 0; i < CANCELS_PER_RUN * options.runs; i++) {
                    times.add(cancel(session, query.getValue(), engine.impalads()));
                }
                Collections.sort(times);
                out.printf(
                        "%-12s median %4d, most %4d of %d%n",
                        query.getKey(), times.get(times.size() / 2), times.getLast(), times.size());
            }
        } catch (ClientException | InterruptedException e) {
            throw new IOException(e.getMessage(), e);
        }
    }

    private long cancel(Session session, String sql, List<Node> impalads)
            throws ClientException, IOException, InterruptedException {
        try (Operation operation = session.submit(sql)) {
            if (!Polling.until(PATIENCE, () -> holding(impalads) == impalads.size())) {
                throw new IOException("the query never ran on all impalads: " + sql);
            }
            Thread.sleep(random.nextInt(MAX_MILLIS_BEFORE_CANCEL));
            if (holding(impalads) == 0) {
                throw new IOException("the query ended before it could be cancelled; raise --scale: " + sql);
            }
            long start = System.nanoTime();
            operation.cancel();
            if (!Polling.until(PATIENCE, () -> holding(impalads) == 0)) {
                throw new IOException("a cancelled query was never freed: " + sql);
            }
            return TimeUnit.NANOSECONDS.toMillis(System.nanoTime() - start);
        }
    }

    private static int holding(List<Node> impalads) throws IOException {
        int count = 0;
        for (Node impalad : impalads) {
            Metrics metrics = Metrics.of(impalad);
            count += HELD.stream().anyMatch(gauge -> metrics.value(gauge).orElseThrow() > 0) ? 1 : 0;
        }
        return count;
    }
}
