package io.nyala.integration;

import static io.nyala.testing.cluster.Jdbc.execute;
import static io.nyala.testing.cluster.Jdbc.rows;
import static org.assertj.core.api.Assertions.assertThat;

import io.nyala.testing.cluster.TestCluster;
import io.nyala.testing.data.Format;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.Connection;
import java.util.List;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.IntFunction;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** Every daemon but the coordinator is stopped by SIGTERM and started again, while clients read. */
@Timeout(value = 300, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
@Tag("slow")
class RollingRestartTest {
    private static final int COLD_TABLES = 100;

    @AutoClose
    private final TestCluster cluster = TestCluster.start(
            "rolling",
            3,
            options -> options.withFlag("impalad-0", "--is_executor=false")
                    .withFlag("impalad-1", "--is_coordinator=false")
                    .withFlag("impalad-2", "--is_coordinator=false"));

    private final AtomicBoolean done = new AtomicBoolean();

    @Test
    void noQueryFailsOrRunsTwice(@TempDir Path files) throws Exception {
        Numbers.create(cluster, "default", files);
        try (Connection connection = cluster.connect()) {
            for (int i = 0; i < COLD_TABLES; i++) {
                execute(connection, Numbers.SCHEMA.createTable("cold" + i, Format.ORC, files.toUri()));
            }
        }
        List<Future<Integer>> readers = List.of(
                keepReading(_ -> Numbers.SUM, 20),
                keepReading(_ -> Numbers.slowSum(5), 0),
                keepReading(_ -> "select sum(a.n) from numbers a join [shuffle] numbers b on a.n = b.n", 20),
                // No cache can answer for these while catalogd is down.
                keepReading(turn -> "select sum(n) from cold" + turn % COLD_TABLES, 400));

        for (String daemon : List.of("impalad-1", "catalogd", "impalad-2", "statestored", "impalad-1")) {
            long before = pid(daemon);
            cluster.processes().restart(daemon);
            assertThat(pid(daemon)).isNotEqualTo(before);
            Watch.untilGaugeIs(cluster, "statestored", "statestore_subscribers", 4);
        }
        done.set(true);

        for (Future<Integer> reader : readers) {
            assertThat(reader.get()).as("queries of a reader").isGreaterThan(1);
        }
        Watch.untilNothingIsHeld(cluster);
    }

    private long pid(String daemon) throws IOException {
        return cluster.processes()
                .process(cluster.processes().node(daemon))
                .orElseThrow()
                .pid();
    }

    private Future<Integer> keepReading(IntFunction<String> query, int pauseMillis) {
        return Watch.inBackground(() -> {
            try (Connection connection = cluster.connect()) {
                execute(connection, "set RETRY_FAILED_QUERIES=false");
                int turn = 0;
                for (; !done.get(); turn++) {
                    assertThat(rows(connection, query.apply(turn))).containsExactly(Numbers.RIGHT_SUM);
                    Thread.sleep(pauseMillis);
                }
                return turn;
            }
        });
    }
}
