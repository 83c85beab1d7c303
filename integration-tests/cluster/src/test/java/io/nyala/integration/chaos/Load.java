package io.nyala.integration.chaos;

import static org.assertj.core.api.Assertions.assertThat;

import io.nyala.deploy.minicluster.Polling;
import io.nyala.integration.HeavyQuery;
import io.nyala.integration.Watch;
import io.nyala.shell.client.ClientException;
import io.nyala.shell.client.Operation;
import io.nyala.shell.client.Session;
import io.nyala.testing.cluster.HiveJdbc;
import io.nyala.testing.cluster.Jdbc;
import java.io.IOException;
import java.sql.Connection;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.LongAdder;
import java.util.stream.Collectors;
import java.util.stream.LongStream;

/** A reader and a writer on each coordinator. A wrong answer ends its client; failures are recorded. */
final class Load {
    private static final int ROWS_PER_WRITE = 1000;
    private static final int STREAMED_ROWS = 40_000;
    private static final Duration TIME_TO_SHOW = Duration.ofSeconds(20);
    private static final String SOURCE = "select n from heavy where n < ";

    /** @param hadRows whether some had been delivered */
    record Failure(Server coordinator, Instant start, Instant end, boolean hadRows, String message) {}

    final Queue<Failure> failedReads = new ConcurrentLinkedQueue<>();
    final LongAdder rightReads = new LongAdder();
    final Set<Integer> acknowledged = ConcurrentHashMap.newKeySet();
    final Map<Integer, String> failedWrites = new ConcurrentHashMap<>();
    private final AtomicInteger batches = new AtomicInteger();
    private final List<Future<Boolean>> clients = new ArrayList<>();
    private volatile boolean stopped;

    private interface Step {
        void run() throws InterruptedException;
    }

    static void createTables(Server coordinator) throws Exception {
        try (Connection connection = HiveJdbc.connect(coordinator.endpoint(), "default")) {
            HeavyQuery.createTable(connection);
            Jdbc.execute(
                    connection,
                    "create table ledger (batch int, n bigint) partitioned by (part int) stored as parquet");
        }
    }

    Load(List<Server> coordinators, long seed) {
        for (Server coordinator : coordinators) {
            Random random = new Random(seed + clients.size());
            repeat(() -> read(coordinator, random));
            repeat(() -> write(coordinator));
        }
    }

    private void repeat(Step step) {
        clients.add(Watch.inBackground(() -> {
            while (!stopped) {
                step.run();
            }
            return true;
        }));
    }

    /** Throws what has ended a client. */
    void check() throws Exception {
        for (Future<Boolean> client : clients) {
            if (client.isDone()) {
                client.get();
            }
        }
    }

    void stop() throws Exception {
        stopped = true;
        for (Future<Boolean> client : clients) {
            client.get(2 * Watch.PATIENCE.toSeconds(), TimeUnit.SECONDS);
        }
    }

    private void read(Server coordinator, Random random) throws InterruptedException {
        Instant start = Instant.now();
        List<List<String>> rows = new ArrayList<>();
        try (Session session = Session.open(coordinator.endpoint())) {
            switch (random.nextInt(6)) {
                case 0 -> {
                    HeavyQuery query = HeavyQuery.ALL.get(random.nextInt(HeavyQuery.ALL.size()));
                    session.execute("set FORCE_SPILLING=" + random.nextBoolean());
                    fetch(session, query.sql(), rows);
                    assertThat(rows)
                            .as(query.name())
                            .containsExactly(List.of(query.answer().split(", ", -1)));
                }
                case 1, 2 -> {
                    fetch(
                            session,
                            "select batch, count(*) from ledger group by batch having count(*) != " + ROWS_PER_WRITE,
                            rows);
                    assertThat(rows).as("writes that show in part, or twice").isEmpty();
                }
                default -> {
                    fetch(session, SOURCE + STREAMED_ROWS, rows);
                    assertThat(rows.stream()
                                    .mapToLong(row -> Long.parseLong(row.getFirst()))
                                    .sorted()
                                    .toArray())
                            .isEqualTo(LongStream.range(0, STREAMED_ROWS).toArray());
                }
            }
            rightReads.increment();
        } catch (ClientException e) {
            failedReads.add(new Failure(coordinator, start, Instant.now(), !rows.isEmpty(), e.getMessage()));
        }
        Thread.sleep(random.nextInt(600));
    }

    private static void fetch(Session session, String sql, List<List<String>> rows) throws ClientException {
        try (Operation operation = session.submit(sql)) {
            operation.await();
            while (operation.hasMoreRows()) {
                rows.addAll(operation.fetch());
            }
        }
    }

    private void write(Server coordinator) throws InterruptedException {
        int batch = batches.incrementAndGet();
        try (Session session = Session.open(coordinator.endpoint())) {
            session.execute("insert into ledger partition (part) select %d, n, cast(n %% 2 + %d as int) from (%s) t"
                    .formatted(batch, batch / 50, SOURCE + ROWS_PER_WRITE));
            acknowledged.add(batch);
        } catch (ClientException e) {
            failedWrites.put(batch, e.getMessage());
        }
        Thread.sleep(1500);
    }

    /** No coordinator has missed the news of a write. */
    void checkVisible(List<Server> coordinators) throws IOException {
        Set<Integer> expected = Set.copyOf(acknowledged);
        for (Server coordinator : coordinators) {
            assertThat(Polling.until(TIME_TO_SHOW, () -> batchesOn(coordinator).containsAll(expected)))
                    .as("%s shows all acknowledged writes", coordinator)
                    .isTrue();
        }
    }

    private static Set<Integer> batchesOn(Server coordinator) throws IOException {
        try (Session session = Session.open(coordinator.endpoint())) {
            return session.execute("select distinct batch from ledger").stream()
                    .map(row -> Integer.valueOf(row.getFirst()))
                    .collect(Collectors.toSet());
        } catch (ClientException e) {
            throw new IOException(e);
        }
    }

    /** Each acknowledged write is there once, and a refused one is not. One in doubt may be either. */
    void checkLedger(Server coordinator) throws ClientException {
        try (Session session = Session.open(coordinator.endpoint())) {
            session.execute("invalidate metadata");
            Set<Integer> present = new HashSet<>();
            for (List<String> row :
                    session.execute("select batch, count(*), count(distinct n) from ledger group by batch")) {
                assertThat(row.subList(1, 3))
                        .as("the rows of write %s", row.getFirst())
                        .containsOnly(String.valueOf(ROWS_PER_WRITE));
                present.add(Integer.valueOf(row.getFirst()));
            }
            assertThat(present).containsAll(acknowledged);
            present.removeAll(acknowledged);
            assertThat(present)
                    .allSatisfy(batch -> assertThat(failedWrites.get(batch)).matches(Load::leavesDoubt));
        }
    }

    /** The server's own errors begin with a code. */
    private static boolean leavesDoubt(String message) {
        return message.contains("it may be there") || !message.matches("(?s)[A-Z_]{6,}.*");
    }
}
