package io.nyala.integration;

import static io.nyala.testing.cluster.Jdbc.execute;
import static io.nyala.testing.cluster.Jdbc.rows;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.nyala.deploy.launch.Program;
import io.nyala.deploy.minicluster.ClusterOptions;
import io.nyala.deploy.minicluster.Node;
import io.nyala.deploy.minicluster.Polling;
import io.nyala.shell.client.Operation;
import io.nyala.shell.client.Session;
import io.nyala.testing.cluster.TestCluster;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Future;
import java.util.stream.Collectors;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** Pools that three coordinators share, an executor group, and a shutdown under load. */
@Timeout(value = 180, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
@Tag("slow")
class OverloadTest {
    private static final Path SETTINGS = Program.home().resolve("integration-tests/cluster/target/pools");
    private static final String SLEEPER = "select sleep(120000)";

    @AutoClose
    private static final TestCluster cluster = start();

    @TempDir
    static Path files;

    private static TestCluster start() {
        try {
            Files.createDirectories(SETTINGS);
            Files.writeString(SETTINGS.resolve("fair-scheduler.xml"), """
                    <allocations>
                      <queue name="root">
                        <aclSubmitApps> </aclSubmitApps>
                        <queue name="default"><aclSubmitApps>*</aclSubmitApps></queue>
                        <queue name="narrow"><aclSubmitApps>*</aclSubmitApps></queue>
                        <queue name="etl"><aclSubmitApps>*</aclSubmitApps><maxResources>100 mb, 0 vcores</maxResources></queue>
                        <queue name="private"><aclSubmitApps>somebody</aclSubmitApps></queue>
                      </queue>
                      <queuePlacementPolicy><rule name="specified" create="false"/><rule name="default"/></queuePlacementPolicy>
                    </allocations>""");
            writeLimits(1);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return TestCluster.start(
                "overload",
                3,
                options -> options.withFlag(
                                ClusterOptions.EVERY_IMPALAD,
                                "--fair_scheduler_allocation_path=" + SETTINGS.resolve("fair-scheduler.xml"))
                        .withFlag(
                                ClusterOptions.EVERY_IMPALAD, "--llama_site_path=" + SETTINGS.resolve("llama-site.xml"))
                        .withFlag("impalad-2", "--executor_groups=root.etl-1"));
    }

    private static void writeLimits(int running) throws IOException {
        Map<String, Object> limits = Map.of(
                "llama.am.throttling.maximum.placed.reservations.root.narrow",
                running,
                "llama.am.throttling.maximum.queued.reservations.root.narrow",
                1,
                "impala.admission-control.pool-queue-timeout-ms.root.etl",
                300,
                "impala.admission-control.pool-default-query-options.root.etl",
                "timezone=Asia/Tokyo");
        Files.writeString(
                SETTINGS.resolve("llama-site.xml"),
                limits.entrySet().stream()
                        .map(limit -> "<property><name>%s</name><value>%s</value></property>"
                                .formatted(limit.getKey(), limit.getValue()))
                        .collect(Collectors.joining("", "<configuration>", "</configuration>")));
    }

    @BeforeAll
    static void createTable() throws Exception {
        Numbers.create(cluster, "default", files);
    }

    @AfterEach
    void nothingLeaked() throws IOException {
        Watch.untilNothingIsHeld(cluster);
    }

    @Test
    void aPoolsLimitsHoldAcrossCoordinatorsAndFollowTheFile() throws Exception {
        try (Session first = inPool(0, "narrow");
                Session second = inPool(1, "root.narrow");
                Session third = inPool(1, "narrow");
                Operation _ = first.submit(SLEEPER)) {
            Watch.untilGaugeIs(cluster, "impalad-1", "admission_queries_running_elsewhere", 1);
            try (Operation queued = second.submit("select 7")) {
                Watch.untilGaugeIs(cluster, "impalad-1", "admission_queries_waiting", 1);
                assertThat(String.join("\n", queued.report(Operation.Report.PROFILE)))
                        .contains("Pool: root.narrow", "Queued for", "is at the limit of 1");
                assertThatThrownBy(() -> third.execute("select 1"))
                        .hasMessageContainingAll("ADMISSION_REJECTED", "queue is full");
                third.execute("set REQUEST_POOL=unheard_of");
                assertThat(third.execute("select 1")).containsExactly(List.of("1"));

                writeLimits(20);
                queued.await();
                assertThat(queued.fetch()).containsExactly(List.of("7"));
            }
        }
    }

    @Test
    void aPoolBoundsMemoryAndGivesOptionsThatASessionOverrides() throws Exception {
        try (Session first = inPool(0, "etl");
                Session second = inPool(0, "etl")) {
            String hour = "select hour(now()) - hour(utc_timestamp()) in (9, -15)";
            assertThat(first.execute(hour)).containsExactly(List.of("true"));
            first.execute("set TIMEZONE=UTC");
            assertThat(first.execute(hour)).containsExactly(List.of("false"));

            first.execute("set MEM_LIMIT=101m");
            assertThatThrownBy(() -> first.execute("select 1"))
                    .hasMessageContainingAll("ADMISSION_REJECTED", "100.00 MB");
            first.execute("set MEM_LIMIT=60m");
            second.execute("set MEM_LIMIT=60m");
            Watch.untilNothingIsHeld(cluster);
            try (Operation _ = first.submit(SLEEPER)) {
                Watch.untilGaugeIs(cluster, "impalad-0", "admission_queries_running", 1);
                assertThatThrownBy(() -> second.execute("select 1"))
                        .hasMessageContainingAll("ADMISSION_TIMEOUT", "300 ms", "60.00 MB");
            }
        }
    }

    @Test
    void aUserWhoIsRefusedCanStillChooseAnotherPool() throws Exception {
        try (Session session = inPool(0, "private")) {
            assertThatThrownBy(() -> session.execute("select 1"))
                    .hasMessageContainingAll("ADMISSION_REJECTED", "root.private");
            session.execute("unset all");
            assertThat(session.execute("select 1")).containsExactly(List.of("1"));
        }
    }

    @Test
    void aPoolRunsOnItsOwnGroupAndOthersKeepOffIt() throws Exception {
        String ofGroup = "Host " + address("impalad-2");
        assertThat(cluster.profile("set REQUEST_POOL=etl", Numbers.SUM))
                .contains("Executor group: root.etl-1", ofGroup, "Hosts: 2");
        assertThat(cluster.profile(Numbers.SUM))
                .contains("Executor group: default", "Hosts: 2")
                .doesNotContain(ofGroup);
    }

    @Test
    void anExecutorThatShutsDownFinishesItsQueriesAndTakesNoMore() throws Exception {
        ProcessHandle process = cluster.processes()
                .process(cluster.processes().node("impalad-1"))
                .orElseThrow();
        try (Connection operator = cluster.connect();
                Connection reader = cluster.connect();
                Connection late = cluster.connect(1, "default")) {
            execute(reader, "set RETRY_FAILED_QUERIES=false", "set MT_DOP=1");
            Future<List<String>> sum = Watch.inBackground(() -> rows(reader, Numbers.slowSum(10)));
            Watch.untilRunningOn(cluster, "impalad-1");

            assertThatThrownBy(() -> execute(operator, ":shutdown('elsewhere')"))
                    .hasMessageContainingAll("INVALID_VALUE", "elsewhere:27000");
            assertThat(rows(operator, ":shutdown('" + address("impalad-1") + "')"))
                    .singleElement()
                    .asString()
                    .contains("queries executing: 1");
            assertThatThrownBy(() -> rows(late, "select 1")).hasMessageContaining("SHUTTING_DOWN");
            Watch.untilGaugeIs(cluster, "impalad-0", "cluster_executors", 2);
            assertThat(cluster.profile(Numbers.SUM)).contains("Hosts: 1");
            late.close();

            assertThat(sum.get()).containsExactly(Numbers.RIGHT_SUM);
            assertThat(Polling.until(
                            Watch.PATIENCE,
                            () -> cluster.processes()
                                    .process(cluster.processes().node("impalad-1"))
                                    .isEmpty()))
                    .as("%s has exited", process)
                    .isTrue();
        } finally {
            cluster.processes().restart("impalad-1");
        }
    }

    @Test
    void sigtermWaitsForAResultToBeFetchedAndADeadlineDoesNot() throws Exception {
        Node node = cluster.processes().node("impalad-1");
        try (Session patient = Session.open(cluster.endpoint(1));
                Session doomed = Session.open(cluster.endpoint(1));
                Connection operator = cluster.connect()) {
            Operation unfetched = patient.submit(Numbers.SUM);
            unfetched.await();
            Operation endless = doomed.submit(SLEEPER);
            cluster.processes().process(node).orElseThrow().destroy();
            Watch.untilGaugeIs(cluster, "impalad-0", "cluster_executors", 2);
            assertThat(unfetched.fetch()).containsExactly(List.of(Numbers.RIGHT_SUM));

            Future<List<String>> outcome = Watch.inBackground(endless::await);
            execute(operator, ":shutdown('" + address("impalad-1") + "', 3)");
            assertThatThrownBy(outcome::get).hasMessageContainingAll("SHUTTING_DOWN", "deadline");
            assertThat(Polling.until(
                            Watch.PATIENCE,
                            () -> cluster.processes().process(node).isEmpty()))
                    .isTrue();
        } finally {
            cluster.processes().restart("impalad-1");
        }
    }

    private static Session inPool(int coordinator, String pool) throws Exception {
        Session session = Session.open(cluster.endpoint(coordinator));
        session.execute("set REQUEST_POOL='" + pool + "'");
        return session;
    }

    private static String address(String impalad) throws IOException {
        Node node = cluster.processes().node(impalad);
        return node.host() + ":" + node.ports().get(1);
    }
}
