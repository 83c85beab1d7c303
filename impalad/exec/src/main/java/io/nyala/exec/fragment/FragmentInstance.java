package io.nyala.exec.fragment;

import io.nyala.exec.exchange.BatchSink;
import io.nyala.exec.exchange.Inbox;
import io.nyala.exec.pipeline.Countdown;
import io.nyala.exec.pipeline.DriverTask;
import io.nyala.exec.pipeline.OperatorContext;
import io.nyala.exec.pipeline.WorkerPool;
import io.nyala.exec.scan.ScanServices;
import io.nyala.metadata.error.ErrorCode;
import io.nyala.metadata.error.NyalaException;
import io.nyala.proto.PlanProto.NodeProfile;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/**
 * One fragment running on one host. It has one outcome, the first of: all its output is sent, a driver fails, it is
 * cancelled. Then it stops the drivers that are left, and is done when they have all closed.
 */
public final class FragmentInstance {
    private final FragmentContext context;
    private final List<OperatorContext> nodes;
    private final List<DriverTask> tasks = new ArrayList<>();
    private final CompletableFuture<@Nullable Void> outcome = new CompletableFuture<>();
    private final CompletableFuture<@Nullable Void> done = new CompletableFuture<>();

    private FragmentInstance(FragmentContext context, List<OperatorContext> nodes) {
        this.context = context;
        this.nodes = nodes;
    }

    /** It does not throw: a plan that cannot be set up fails {@link #done}. */
    public static FragmentInstance start(FragmentContext context, WorkerPool pool, ScanServices scanServices) {
        int wanted = context.options().getParallelism();
        PipelineBuilder builder = new PipelineBuilder(
                context, scanServices, wanted > 0 ? Math.min(wanted, pool.threads()) : pool.threads());
        FragmentInstance instance = new FragmentInstance(context, builder.contexts());
        try {
            var _ = builder.build().thenRun(() -> instance.outcome.complete(null));
            builder.drivers().forEach(planned -> planned.driver().prepare());
        } catch (RuntimeException | StackOverflowError failure) {
            instance.outcome.completeExceptionally(failure);
        }
        instance.run(builder.drivers(), pool);
        return instance;
    }

    private void run(List<PipelineBuilder.Planned> drivers, WorkerPool pool) {
        Map<OperatorContext, Countdown> users = new HashMap<>();
        drivers.forEach(planned -> planned.nodes()
                .forEach(node ->
                        users.computeIfAbsent(node, _ -> new Countdown()).join()));
        List<CompletableFuture<?>> closings = new ArrayList<>();
        AtomicLong busyNanos = new AtomicLong();
        for (PipelineBuilder.Planned planned : drivers) {
            DriverTask task = new DriverTask(planned.driver(), pool, busyNanos);
            tasks.add(task);
            closings.add(afterClose(task, planned.nodes(), users));
        }
        var _ = outcome.whenComplete((_, failure) -> {
            tasks.forEach(DriverTask::stop);
            var _ = CompletableFuture.allOf(closings.toArray(CompletableFuture<?>[]::new))
                    .thenRun(() -> end(failure));
        });
        for (int i = 0; i < tasks.size(); i++) {
            tasks.get(i).resumeAfter(drivers.get(i).start());
        }
    }

    /** Frees each node's memory as soon as its last driver has closed. */
    private CompletableFuture<?> afterClose(
            DriverTask task, Set<OperatorContext> used, Map<OperatorContext, Countdown> users) {
        return task.done().handle((_, failure) -> {
            if (failure != null) {
                outcome.completeExceptionally(failure);
            }
            used.stream()
                    .filter(node -> Objects.requireNonNull(users.get(node)).finish())
                    .forEach(node -> node.memory().close());
            return null;
        });
    }

    private void end(@Nullable Throwable failure) {
        try {
            nodes.forEach(node -> node.memory().close());
            context.inboxes().values().forEach(Inbox::close);
            if (failure == null) {
                context.sinks().forEach(BatchSink::finish);
                done.complete(null);
            } else {
                done.completeExceptionally(NyalaException.from(failure));
            }
        } catch (RuntimeException late) {
            done.completeExceptionally(NyalaException.from(late));
        }
    }

    /** Completes when nothing of the instance runs or holds memory; if it failed, with a {@link NyalaException}. */
    public CompletableFuture<?> done() {
        return done;
    }

    /** Call it before closing the instance's inboxes, or it takes that for the end of its input. */
    public void cancel() {
        outcome.completeExceptionally(new NyalaException(ErrorCode.CANCELLED, "the query was cancelled"));
    }

    /** The counters so far. */
    public List<NodeProfile> profile() {
        return nodes.stream().map(OperatorContext::profile).toList();
    }
}
