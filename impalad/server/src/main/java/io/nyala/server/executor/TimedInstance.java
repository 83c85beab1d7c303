package io.nyala.server.executor;

import io.nyala.exec.fragment.FragmentInstance;
import io.nyala.proto.ExecutorProto.FragmentProgress;
import io.nyala.proto.ExecutorProto.Report;
import io.nyala.proto.PlanProto.NodeProfile;
import io.nyala.server.profile.Counters;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;

/**
 * A fragment instance, with the times that its host reports of it.
 *
 * @param ended completes with the time of its end, whatever the outcome
 */
record TimedInstance(int fragment, FragmentInstance instance, long startNanos, CompletableFuture<Long> ended) {
    /** Times count from {@code origin}. */
    static TimedInstance start(int fragment, long origin, Supplier<FragmentInstance> launcher) {
        long start = System.nanoTime() - origin;
        FragmentInstance instance = launcher.get();
        return new TimedInstance(
                fragment, instance, start, instance.done().handle((_, _) -> System.nanoTime() - origin));
    }

    void addTo(Report.Builder report) {
        // Asked before the counters, which must be the last if it is said to have ended.
        boolean hasEnded = ended.isDone();
        List<NodeProfile> nodes = instance.profile();
        boolean needsNoMore = hasEnded && !instance.done().isCompletedExceptionally();
        FragmentProgress.Builder progress = FragmentProgress.newBuilder()
                .setFragmentId(fragment)
                .setStartNanos(startNanos)
                .setScanBytesDone(
                        Counters.total(nodes, needsNoMore ? Counters.RANGE_BYTES : Counters.RANGE_DONE_BYTES));
        if (hasEnded) {
            progress.setEndNanos(ended.resultNow());
        }
        report.addAllNodes(nodes).addFragments(progress);
    }
}
