package io.nyala.server.coordinator;

import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.MeterRegistry;
import io.nyala.daemon.rpc.Channels;
import io.nyala.metadata.error.ErrorCode;
import io.nyala.metadata.error.NyalaException;
import io.nyala.planner.DistributedPlan;
import io.nyala.proto.ExecutorProto.Assignment;
import io.nyala.proto.ExecutorProto.Backend;
import io.nyala.proto.PlanProto.ExecutionOptions;
import io.nyala.proto.PlanProto.Fragment;
import io.nyala.server.executor.Liveness;
import io.nyala.server.executor.LocalExecutor;
import io.nyala.server.membership.Membership;
import io.nyala.server.scheduling.Scheduler;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;

/** Starts queries on the executors that are usable at the time. */
public final class Coordinator {
    private static final Scheduler NO_HOSTS = new Scheduler(List.of());

    private final Membership membership;
    private final LocalExecutor localExecutor;
    private final Channels channels;
    private final Liveness liveness;
    private final Scheduler selfScheduler;
    private final AtomicLong executions = new AtomicLong();
    private final AtomicInteger openQueries = new AtomicInteger();
    private volatile Scheduler executorScheduler = NO_HOSTS;

    public Coordinator(
            Membership membership,
            LocalExecutor localExecutor,
            Channels channels,
            Liveness liveness,
            MeterRegistry metrics) {
        this.membership = membership;
        this.localExecutor = localExecutor;
        this.channels = channels;
        this.liveness = liveness;
        selfScheduler = new Scheduler(List.of(membership.self()));
        Gauge.builder("coordinator.queries.running", openQueries::get).register(metrics);
    }

    public String hostname() {
        return membership.self().getHost();
    }

    public ClusterView cluster() {
        List<Backend> executors = membership.executors();
        return new ClusterView(executors.size(), executors.equals(selfScheduler.hosts()));
    }

    /**
     * Starts a query, which the caller must close. One that fails with {@link ErrorCode#EXECUTOR_LOST} may be started
     * again at once, under the same id, and then runs without the lost executor.
     *
     * @param maxScanRangeLength in bytes; 0 leaves it to the scheduler
     */
    public RunningQuery start(String queryId, DistributedPlan plan, ExecutionOptions options, long maxScanRangeLength) {
        boolean distributed =
                plan.fragments().stream().anyMatch(fragment -> fragment.getPlacement() == Fragment.Placement.EXECUTORS);
        String executionId = queryId + "/" + executions.incrementAndGet();
        List<Assignment> assignments = new Assignments(plan, options, maxScanRangeLength)
                .divide(executionId, distributed ? executorScheduler() : NO_HOSTS, selfScheduler);

        Execution execution = new Execution(assignments, localExecutor, liveness, membership);
        RunningQuery query = new RunningQuery(queryId, plan, execution, openQueries::decrementAndGet);
        openQueries.incrementAndGet();
        execution.start(channels, query.resultSink());
        return query;
    }

    /** Reused while the executors stay the same, since a large cluster's hash ring takes milliseconds to build. */
    private Scheduler executorScheduler() {
        List<Backend> executors = membership.executors();
        if (executors.isEmpty()) {
            throw new NyalaException(
                    ErrorCode.NO_EXECUTORS, "no executor is alive; start an impalad with --is_executor");
        }
        Scheduler scheduler = executorScheduler;
        if (!scheduler.hosts().equals(executors)) {
            scheduler = new Scheduler(executors);
            executorScheduler = scheduler;
        }
        return scheduler;
    }
}
