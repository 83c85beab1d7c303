package io.nyala.integration;

import static org.assertj.core.api.Assertions.assertThat;

import io.nyala.deploy.minicluster.Node;
import io.nyala.shell.client.ClientException;
import io.nyala.shell.client.Operation;
import io.nyala.shell.client.Session;
import io.nyala.testing.cluster.TestCluster;
import java.nio.file.Path;
import java.sql.Connection;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Queue;
import java.util.Random;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.LongAdder;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * 64 clients on three small impalads, with far more wanted of their memory than they have, and a tenth of the queries
 * cancelled. The property {@code nyala.stressSeconds} says for how long.
 */
@Tag("slow")
class StressTest {
    private static final int CLIENTS = 64;
    private static final Duration DURATION = Duration.ofSeconds(Long.getLong("nyala.stressSeconds", 25));
    /** Only a hang outlasts the queue's timeout by so much. */
    private static final Duration PATIENCE = Duration.ofMinutes(4);

    private static final HeavyQuery SHORT = new HeavyQuery("short", Numbers.SUM, Numbers.RIGHT_SUM);
    private static final List<String> ERRORS_OF_OVERLOAD =
            List.of("ADMISSION_TIMEOUT", "ADMISSION_REJECTED", "MEMORY_LIMIT_EXCEEDED");

    @AutoClose
    private final TestCluster cluster = TestCluster.start("stress", 3, options -> options.withMemory("256m"));

    private final Map<String, LongAdder> outcomes = new ConcurrentHashMap<>();
    private final Queue<Sample> shortLatencies = new ConcurrentLinkedQueue<>();

    private record Sample(Instant start, Duration latency) {}

    @Test
    void everyAnswerIsRightAndNothingIsLeftBehind(@TempDir Path files) throws Exception {
        Numbers.create(cluster, "default", files);
        try (Connection connection = cluster.connect()) {
            HeavyQuery.createTable(connection);
        }
        Instant start = Instant.now();
        List<Future<Boolean>> clients = IntStream.range(0, CLIENTS)
                .mapToObj(client -> Watch.inBackground(() -> runClient(client, start.plus(DURATION))))
                .toList();
        for (Future<Boolean> client : clients) {
            client.get(
                    Duration.between(Instant.now(), start.plus(DURATION).plus(PATIENCE))
                            .toMillis(),
                    TimeUnit.MILLISECONDS);
        }
        report(start);

        for (Node node : cluster.processes().nodes()) {
            assertThat(cluster.processes().process(node)).as(node.name()).isPresent();
        }
        Watch.untilNothingIsHeld(cluster);
        assertThat(outcomes).containsKeys("right", "CANCELLED");
        long failed = ERRORS_OF_OVERLOAD.stream()
                .mapToLong(code -> outcomes.getOrDefault(code, new LongAdder()).sum())
                .sum();
        assertThat(failed)
                .as("failures for overload")
                .isLessThan(outcomes.get("right").sum() / 2);
    }

    private boolean runClient(int number, Instant end) throws Exception {
        Random random = new Random(number);
        try (Session session = Session.open(cluster.endpoint(number % 3))) {
            while (Instant.now().isBefore(end)) {
                HeavyQuery query = number % 2 == 0 ? SHORT : HeavyQuery.ALL.get(random.nextInt(HeavyQuery.ALL.size()));
                Instant start = Instant.now();
                String outcome = run(
                        session,
                        query,
                        random.nextInt(10) == 0
                                ? Optional.of(Duration.ofMillis(random.nextInt(2000)))
                                : Optional.empty());
                outcomes.computeIfAbsent(outcome, _ -> new LongAdder()).increment();
                if (query.equals(SHORT)) {
                    shortLatencies.add(new Sample(start, Duration.between(start, Instant.now())));
                    Thread.sleep(random.nextInt(8000));
                }
            }
        }
        return true;
    }

    private static String run(Session session, HeavyQuery query, Optional<Duration> cancelAfter) throws Exception {
        try (Operation operation = session.submit(query.sql())) {
            if (cancelAfter.isPresent()) {
                Thread.sleep(cancelAfter.get());
                operation.cancel();
            }
            operation.await();
            assertThat(operation.fetch())
                    .as(query.name())
                    .containsExactly(List.of(query.answer().split(", ", -1)));
            return "right";
        } catch (ClientException e) {
            return Stream.concat(
                            ERRORS_OF_OVERLOAD.stream(), cancelAfter.stream().map(_ -> "CANCELLED"))
                    .filter(code -> e.getMessage().contains(code))
                    .findFirst()
                    .orElseThrow(() -> e);
        }
    }

    /** For people to read: times are no test. */
    private void report(Instant start) {
        System.out.println("Outcomes: " + new TreeMap<>(outcomes));
        Map<Long, List<Duration>> byQuarter = shortLatencies.stream()
                .collect(Collectors.groupingBy(
                        sample -> Duration.between(start, sample.start())
                                .multipliedBy(4)
                                .dividedBy(DURATION),
                        TreeMap::new,
                        Collectors.mapping(Sample::latency, Collectors.toList())));
        byQuarter.forEach((quarter, latencies) -> System.out.printf(
                "Median time of a short query in quarter %d: %d ms%n",
                quarter + 1,
                latencies.stream().sorted().toList().get(latencies.size() / 2).toMillis()));
    }
}
