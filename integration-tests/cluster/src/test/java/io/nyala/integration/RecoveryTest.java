package io.nyala.integration;

import static io.nyala.testing.cluster.Jdbc.execute;
import static io.nyala.testing.cluster.Jdbc.rows;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import io.nyala.deploy.minicluster.Minicluster;
import io.nyala.deploy.minicluster.Node;
import io.nyala.deploy.minicluster.Polling;
import io.nyala.testing.cluster.TestCluster;
import io.nyala.testing.data.Format;
import java.io.IOException;
import java.net.HttpURLConnection;
import java.net.Proxy;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Kills and restarts each process of a cluster in which one impalad only coordinates and another only executes. */
@Timeout(value = 180, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
@Tag("slow")
class RecoveryTest {
    private static final String COORDINATOR = "impalad-0";
    private static final String EXECUTOR = "impalad-1";
    private static final String BOTH = "impalad-2";

    @AutoClose
    private static final TestCluster cluster = TestCluster.start(
            "recovery",
            3,
            options -> options.withFlag(COORDINATOR, "--is_executor=false")
                    .withFlag(EXECUTOR, "--is_coordinator=false")
                    .withFlag(COORDINATOR, "--catalog_client_connection_num_retries=0")
                    .withFlag("catalogd", "--write_lease_s=3"));

    @TempDir
    static Path files;

    private final Minicluster processes = cluster.processes();
    private Connection connection;

    @BeforeAll
    static void createTable() throws Exception {
        Numbers.create(cluster, "default", files);
    }

    @BeforeEach
    void connect() throws Exception {
        connection = cluster.connect();
    }

    @AfterEach
    void theMendedClusterUsesEveryExecutorAndNothingLeaked() throws Exception {
        connection.close();
        Watch.untilNothingIsHeld(cluster);
        for (Node node : processes.nodes()) {
            if (processes.process(node).isEmpty()) {
                processes.restart(node.name());
            }
        }
        try (Connection fresh = cluster.connect()) {
            assertThat(rows(fresh, Numbers.SUM)).containsExactly(Numbers.RIGHT_SUM);
        }
        assertThat(hostsThatScan()).containsExactlyInAnyOrder(EXECUTOR, BOTH);
    }

    @Test
    void eachImpaladKeepsToItsRole() throws Exception {
        assertThat(hostsThatScan()).doesNotContain(COORDINATOR);
        assertThatThrownBy(() -> cluster.connect(1, "default")).hasMessageContaining("Connection refused");
    }

    @ParameterizedTest
    @ValueSource(strings = {"statestored", "catalogd", COORDINATOR, EXECUTOR, BOTH})
    void eachDaemonServesItsHealthAndMetrics(String daemon) throws Exception {
        var health = (HttpURLConnection)
                processes.node(daemon).page("/healthz").toURL().openConnection(Proxy.NO_PROXY);
        assertThat(health.getResponseCode()).isEqualTo(200);
        assertThat(health.getInputStream()).hasContent("OK");
        assertThat(Watch.gauge(cluster, daemon, "jvm_memory_used_bytes")).isPositive();
    }

    @Test
    void aQueryThatLosesAnExecutorBeforeItHasRowsRunsAgain() throws Exception {
        execute(connection, "set mt_dop=1");
        Future<List<String>> sum = Watch.inBackground(() -> rows(connection, Numbers.slowSum(5)));
        Watch.untilRunningOn(cluster, EXECUTOR);

        processes.kill(EXECUTOR);

        assertThat(sum.get()).containsExactly(Numbers.RIGHT_SUM);
        assertThat(hostsThatScan()).containsExactly(BOTH);
    }

    @Test
    void withoutRetriesItFailsAndNamesTheExecutor() throws Exception {
        execute(connection, "set mt_dop=1", "set retry_failed_queries=false");
        Future<List<String>> sum = Watch.inBackground(() -> rows(connection, Numbers.slowSum(50)));
        Watch.untilRunningOn(cluster, EXECUTOR);

        processes.kill(EXECUTOR);

        assertThatThrownBy(() -> sum.get(15, TimeUnit.SECONDS))
                .hasMessageContainingAll("EXECUTOR_LOST", address(EXECUTOR));
        assertThat(rows(connection, Numbers.SUM)).containsExactly(Numbers.RIGHT_SUM);
    }

    @Test
    void aResultThatLosesAnExecutorFailsRatherThanEndsEarly() throws Exception {
        try (Statement statement = connection.createStatement()) {
            ResultSet results = statement.executeQuery(Numbers.ENDLESS);
            assertThat(results.next()).isTrue();
            Watch.untilRunningOn(cluster, EXECUTOR);

            processes.kill(EXECUTOR);

            assertThatThrownBy(() -> {
                        while (results.next()) {
                            results.getInt(1);
                        }
                    })
                    .hasStackTraceContaining("EXECUTOR_LOST");
        }
    }

    @Test
    void aQueryWhoseRowsWaitUnfetchedRunsAgainToo() throws Exception {
        try (Statement statement = connection.createStatement();
                ResultSet results = statement.executeQuery(Numbers.ENDLESS)) {
            Watch.untilRunningOn(cluster, EXECUTOR);
            processes.kill(EXECUTOR);
            Watch.untilGaugeIs(cluster, BOTH, "executor_queries_running", 0);
            for (int row = 0; row < 10_000; row++) {
                assertThat(results.next()).isTrue();
            }
        }
    }

    @Test
    void anExecutorThatDiedWhileIdleFailsNoQuery() throws Exception {
        processes.kill(EXECUTOR);
        assertThat(rows(connection, Numbers.SUM)).containsExactly(Numbers.RIGHT_SUM);
    }

    @Test
    void executorsDropTheQueriesOfADeadCoordinator() throws Exception {
        Connection doomed = cluster.connect(2, "default");
        assertThat(doomed.createStatement().executeQuery(Numbers.ENDLESS).next())
                .isTrue();
        Watch.untilRunningOn(cluster, EXECUTOR);

        processes.kill(BOTH);

        Watch.untilNothingIsHeld(cluster);
        assertThatThrownBy(doomed::close).isInstanceOf(SQLException.class);
        processes.restart(BOTH);
        try (Connection revived = cluster.connect(2, "default")) {
            assertThat(rows(revived, Numbers.SUM)).containsExactly(Numbers.RIGHT_SUM);
        }
    }

    @Test
    void aCommitWhoseCatalogdDiesIsSettledAndItsOutcomeReported(@TempDir Path location) throws Exception {
        execute(
                connection,
                "create table cut (n int) partitioned by (p int) location '" + location.toUri() + "'",
                "insert into cut values (1, 0)");
        Future<List<String>> write =
                Watch.inBackground(() -> rows(connection, "insert overwrite cut select n, n % 200 from numbers"));
        while (!Files.exists(location.resolve("p=199")) && !write.isDone()) {
            Thread.sleep(1);
        }

        processes.kill("catalogd");
        processes.restart("catalogd");

        // The kill nearly always comes before the commit, but either outcome is right if it is the one reported.
        Throwable failure = catchThrowable(write::get);
        if (failure != null) {
            assertThat(failure).hasMessageContaining("has not changed");
        }
        assertThat(rows(connection, "select sum(n), count(distinct p) from cut"))
                .containsExactly(failure == null ? Numbers.RIGHT_SUM + ", 200" : "1, 1");
        assertThat(location.toFile().list()).hasSize(failure == null ? 200 : 1);
    }

    @Test
    void aWriteOutlivesItsLeaseButNotItsCoordinator(@TempDir Path parent) throws Exception {
        Path location = parent.resolve("doomed");
        Connection doomed = cluster.connect(2, "default");
        Future<List<String>> write = Watch.inBackground(() -> rows(
                doomed,
                "create table doomed location '" + location.toUri() + "' as select n from numbers where sleep(1000)"));
        assertThat(Polling.until(Watch.PATIENCE, () -> Files.exists(location))).isTrue();
        // Longer than the lease and a round of sweeping.
        Thread.sleep(5500);
        assertThat(location.resolve(".nyala_writes")).isDirectoryContaining(Files::isDirectory);

        processes.kill(BOTH);

        assertThatThrownBy(write::get).hasCauseInstanceOf(SQLException.class);
        assertThat(rows(connection, "show tables like 'doomed'")).isEmpty();
        assertThat(Polling.until(Watch.PATIENCE, () -> !Files.exists(location)))
                .as("its files are swept")
                .isTrue();
    }

    @Test
    void aQueryOverTheDaemonsMemoryLimitKillsNoDaemon() throws Exception {
        execute(connection, "set scratch_limit=0");
        assertThatThrownBy(() -> rows(connection, Numbers.ENDLESS + " order by 1, 2, 3"))
                .hasMessageContainingAll("MEMORY_LIMIT_EXCEEDED", "--mem_limit");
        assertThat(hostsThatScan()).containsExactlyInAnyOrder(EXECUTOR, BOTH);
    }

    @Test
    void anUnreachableMetastoreIsReportedAsThat() throws Exception {
        assertOutageIsNamed("metastore", "METASTORE_UNREACHABLE");
    }

    @Test
    void anUnreachableCatalogdIsReportedAsThat() throws Exception {
        assertOutageIsNamed("catalogd", "CATALOG_UNREACHABLE");
        assertADropReachesTheOtherCoordinator("after_catalogd");
    }

    @Test
    void queriesRunWithoutTheStatestoreAndUpdatesFlowWhenItIsBack() throws Exception {
        processes.kill("statestored");
        Watch.untilGaugeIs(cluster, COORDINATOR, "statestore_subscriber_connected", 0);
        assertThat(hostsThatScan()).containsExactlyInAnyOrder(EXECUTOR, BOTH);

        processes.restart("statestored");

        Watch.untilGaugeIs(cluster, "statestored", "statestore_subscribers", 4);
        assertADropReachesTheOtherCoordinator("after_statestored");
    }

    private void assertOutageIsNamed(String server, String code) throws Exception {
        String cold = "without_" + server + ".numbers";
        execute(
                connection,
                "create database without_" + server,
                Numbers.SCHEMA.createTable(cold, Format.ORC, files.toUri()));
        execute(connection, "invalidate metadata");
        rows(connection, Numbers.SUM);

        processes.kill(server);

        assertThat(rows(connection, Numbers.SUM)).as("a warm query").containsExactly(Numbers.RIGHT_SUM);
        for (String sql : List.of(
                "select * from " + cold,
                "select * from unheard_of.t",
                "describe " + cold,
                "use unheard_of",
                "show tables in without_" + server,
                "create database another",
                "drop table if exists " + cold)) {
            assertThatThrownBy(() -> execute(connection, sql), sql)
                    .hasMessageContainingAll(
                            code, ":" + processes.node(server).endpoint().port())
                    .hasMessageNotContainingAny("UNKNOWN_", "does not exist");
        }
        processes.restart(server);
        assertThat(rows(connection, "select sum(n) from " + cold)).containsExactly(Numbers.RIGHT_SUM);
    }

    private void assertADropReachesTheOtherCoordinator(String table) throws Exception {
        execute(connection, "set sync_ddl=1", Numbers.SCHEMA.createTable(table, Format.ORC, files.toUri()));
        try (Connection other = cluster.connect(2, "default")) {
            assertThat(rows(other, "select sum(n) from " + table)).containsExactly(Numbers.RIGHT_SUM);
            execute(connection, "drop table " + table);
            assertThatThrownBy(() -> rows(other, "select * from " + table)).hasMessageContaining("UNKNOWN_TABLE");
        }
    }

    /** The impalads that read a file, by the profile of a new query. */
    private List<String> hostsThatScan() throws Exception {
        List<String> sections = List.of(cluster.profile(Numbers.SUM).split("(?m)^Host "));
        List<String> scanning = new ArrayList<>();
        for (String impalad : List.of(COORDINATOR, EXECUTOR, BOTH)) {
            String title = address(impalad);
            if (sections.stream().anyMatch(section -> section.startsWith(title) && section.contains("HostReadBytes"))) {
                scanning.add(impalad);
            }
        }
        return scanning;
    }

    private String address(String impalad) throws IOException {
        Node node = processes.node(impalad);
        return node.host() + ":" + node.ports().get(1);
    }
}
