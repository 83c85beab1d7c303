package io.nyala.server.coordinator;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import io.nyala.columns.Batch;
import io.nyala.columns.LongVector;
import io.nyala.columns.memory.MemoryTracker;
import io.nyala.daemon.rpc.Address;
import io.nyala.exec.filter.RuntimeFilter;
import io.nyala.metadata.error.ErrorCode;
import io.nyala.proto.PlanProto.ExecutionOptions;
import io.nyala.proto.PlanProto.Fragment.Output;
import io.nyala.proto.PlanProto.Fragment.Placement;
import io.nyala.server.membership.Backends;
import io.nyala.server.profile.ExecSummary;
import io.nyala.server.profile.PlanReport;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.stream.LongStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** Queries on several hosts in one process. After each test, no host may hold anything. */
@Timeout(60)
class CoordinatorTest {
    private static final Duration PATIENT = Duration.ofMinutes(1);
    private static final Duration IMPATIENT = Duration.ofSeconds(1);

    private final List<TestHost> hosts = new ArrayList<>();
    private final TestPlans plan = new TestPlans();

    @AfterEach
    void nothingLeaks() {
        try {
            hosts.forEach(TestHost::awaitIdle);
        } finally {
            hosts.forEach(TestHost::close);
        }
    }

    @Test
    void aDedicatedCoordinatorGathersEveryRowOfEveryExecutor() throws Exception {
        addHost(false, MemoryTracker.UNLIMITED, PATIENT);
        addExecutors(2);

        try (RunningQuery query = start(plan.gather(plan.times(plan.numbers(1000), plan.numbers(1000))))) {
            LongSummaryStatistics rows = fetchAll(query).summaryStatistics();

            assertThat(rows.getCount()).isEqualTo(2_000_000);
            assertThat(rows.getSum()).isEqualTo(2000L * 999 * 500);
            PlanReport report = query.profile().report(0, text -> text);
            assertThat(ExecSummary.lines(report)).anyMatch(line -> line.matches("02:CROSS JOIN +2 .* 2.00M .*"));
            assertThat(query.hasSucceeded()).isTrue();
            assertThat(report.hosts()).hasSize(3);
            assertThat(report.fragments())
                    .hasSize(3)
                    .allMatch(run -> run.end().orElseThrow().compareTo(run.start()) >= 0);
        }
        assertThat(hosts.getFirst().gauge("coordinator.queries.running")).isZero();
    }

    @Test
    void aShuffleBringsEqualKeysToOneHost() throws Exception {
        addExecutors(3);
        plan.gather(plan.distinct(plan.exchange(2)))
                .fragment(plan.numbers(500), Placement.EXECUTORS, Output.PARTITIONED);

        assertThat(run(plan)).containsExactlyInAnyOrder(LongStream.range(0, 500).toArray());
    }

    @Test
    void aDeeplyNestedPlanReachesAnotherHost() throws Exception {
        addExecutors(2);

        assertThat(run(plan.gather(plan.nested(plan.numbers(2), 1000)))).containsExactlyInAnyOrder(0, 0, 1, 1);
    }

    @Test
    void aLimitOnEachExecutorStopsItsSenders() throws Exception {
        addExecutors(3);
        plan.gather(plan.limit(plan.exchange(2), 5)).fragment(plan.endless(), Placement.EXECUTORS, Output.BROADCAST);

        assertThat(run(plan)).hasSize(15);
    }

    @Test
    void everyHostGetsTheUnionOfAllPartsOfAFilter() throws Exception {
        addExecutors(3);
        plan.gather(plan.joinWithGlobalFilter(plan.endless(), plan.exchange(2), 7))
                .fragment(plan.numbers(100), Placement.COORDINATOR, Output.PARTITIONED);

        try (RunningQuery _ = start(plan)) {
            for (TestHost host : hosts) {
                await().until(() -> !host.started.isEmpty());
                RuntimeFilter filter =
                        host.started.getFirst().runtimeFilters().filter(7).get();
                assertThat(filter.values().orElseThrow()).hasSize(100);
            }
        }
    }

    @Test
    void aResultThatIsNotFetchedHoldsItsSendersBackUntilItIsCancelled() throws Exception {
        addHost(false, 32 << 20, PATIENT);
        addExecutors(2);

        try (RunningQuery query = start(plan.gather(plan.endless()))) {
            query.ready().get();
            await().during(Duration.ofMillis(500)).until(() -> !query.endsWithin(Duration.ZERO));
            assertThat(query.next(PATIENT)).isInstanceOf(Fetch.Rows.class);

            query.cancel();
            assertFails(query, ErrorCode.CANCELLED, "cancelled");
            hosts.forEach(TestHost::awaitIdle);
        }
    }

    @Test
    void oneExecutorsErrorFailsTheQueryAndStopsTheOthers() throws Exception {
        addExecutors(2);
        addHost(true, 4 << 20, PATIENT);
        plan.gather(plan.sort(plan.exchange(2))).fragment(plan.endless(), Placement.EXECUTORS, Output.BROADCAST);

        try (RunningQuery query = start(plan)) {
            assertFails(query, ErrorCode.MEMORY_LIMIT_EXCEEDED, "4.00 MB for the daemon");
            hosts.forEach(TestHost::awaitIdle);
        }
        assertThat(hosts.getFirst().coordinator.cluster("any").executors()).isEqualTo(3);
    }

    @Test
    void aQueryOverItsMemoryLimitFailsAlone() throws Exception {
        addExecutors(1);
        ExecutionOptions limited =
                ExecutionOptions.newBuilder().setMemoryLimit(4 << 20).build();

        try (RunningQuery query = hosts.getFirst()
                .coordinator
                .start(
                        "q",
                        plan.result(plan.sort(plan.endless())).build(),
                        limited,
                        QueryTerms.on(hosts.getFirst().membership.executors()))) {
            assertFails(query, ErrorCode.MEMORY_LIMIT_EXCEEDED, "MEM_LIMIT");
        }
        assertThat(oneRowFromEachExecutor()).hasSize(1);
    }

    @Test
    void aKilledExecutorFailsTheQueryAndTheNextRunsOnTheSurvivors() throws Exception {
        addExecutors(3);

        try (RunningQuery query = start(plan.gather(plan.endless()))) {
            await().until(() -> !hosts.getLast().started.isEmpty());
            hosts.getLast().disconnect();
            assertFails(query, ErrorCode.EXECUTOR_LOST, Backends.name(hosts.getLast().self));
        }
        assertThat(oneRowFromEachExecutor()).hasSize(2);
    }

    @Test
    void aFrozenExecutorFailsTheQueryAndTheNextRunsWithoutIt() throws Exception {
        addHost(true, MemoryTracker.UNLIMITED, IMPATIENT);
        try (ServerSocket frozen = new ServerSocket(0, 10, InetAddress.getLoopbackAddress())) {
            hosts.getFirst().meet(Backends.describe(new Address("127.0.0.1", frozen.getLocalPort()), false, true));

            try (RunningQuery query = start(plan.gather(plan.sort(plan.exchange(2)))
                    .fragment(plan.numbers(9), Placement.EXECUTORS, Output.BROADCAST))) {
                assertThat(query.next(Duration.ZERO)).isEqualTo(new Fetch.Pending());
                assertFails(query, ErrorCode.EXECUTOR_LOST, "stopped answering");
            }
            assertThat(oneRowFromEachExecutor()).hasSize(1);
        }
    }

    @Test
    void anExecutorDropsTheWorkOfASilentCoordinator() throws Exception {
        addHost(false, MemoryTracker.UNLIMITED, PATIENT).liveness.close();
        TestHost executor = addHost(true, MemoryTracker.UNLIMITED, IMPATIENT);

        try (RunningQuery query = start(plan.gather(plan.endless()))) {
            await().until(() -> !executor.started.isEmpty());
            executor.awaitIdle();
            assertFails(query, ErrorCode.EXECUTOR_LOST, "gave up the query");
        }
        assertThat(hosts.getFirst().coordinator.cluster("any").executors()).isOne();
    }

    @Test
    void withoutExecutorsOnlyTheCoordinatorsOwnPlansRun() throws Exception {
        addHost(false, MemoryTracker.UNLIMITED, PATIENT);

        assertThatThrownBy(this::oneRowFromEachExecutor).hasMessageStartingWith("NO_EXECUTORS");
        assertThat(run(plan.result(plan.numbers(3)))).containsExactly(0, 1, 2);
    }

    private TestHost addHost(boolean isExecutor, long memoryLimit, Duration peerTimeout) throws IOException {
        TestHost host = new TestHost(isExecutor, memoryLimit, peerTimeout);
        hosts.add(host);
        hosts.getFirst().meet(host.self);
        return host;
    }

    private void addExecutors(int count) throws IOException {
        for (int i = 0; i < count; i++) {
            addHost(true, MemoryTracker.UNLIMITED, PATIENT);
        }
    }

    private RunningQuery start(TestPlans built) {
        return hosts.getFirst()
                .coordinator
                .start(
                        "q",
                        built.build(),
                        ExecutionOptions.getDefaultInstance(),
                        QueryTerms.on(hosts.getFirst().membership.executors()));
    }

    private long[] run(TestPlans built) throws InterruptedException {
        try (RunningQuery query = start(built)) {
            return fetchAll(query).toArray();
        }
    }

    private long[] oneRowFromEachExecutor() throws InterruptedException {
        TestPlans other = new TestPlans();
        return run(other.gather(other.numbers(1)));
    }

    private static LongStream fetchAll(RunningQuery query) throws InterruptedException {
        LongStream.Builder values = LongStream.builder();
        while (query.next(PATIENT) instanceof Fetch.Rows(Batch batch)) {
            Arrays.stream(((LongVector) batch.column(0)).values(), 0, batch.size())
                    .forEach(values);
        }
        return values.build();
    }

    private static void assertFails(RunningQuery query, ErrorCode code, String cause) {
        assertThatThrownBy(() -> {
                    while (!(query.next(PATIENT) instanceof Fetch.End)) {}
                })
                .hasMessageStartingWith(code.name())
                .hasMessageContaining(cause);
    }
}
