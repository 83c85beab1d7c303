package io.nyala.server.hs2;

import io.nyala.metadata.error.ErrorCode;
import io.nyala.server.profile.NodeReport;
import io.nyala.server.profile.PlanReport;
import io.nyala.server.profile.QueryReport;
import io.nyala.server.profile.QueryStatus;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** A query's operators and progress as Impala's {@code TExecSummary}, whose fields are in {@code ExecStats.thrift}. */
final class ThriftSummary {
    private static final long UNKNOWN = -1;

    // Impala's codes of errors.
    private static final int GENERAL_ERROR = 2;
    private static final int CANCELLED_ERROR = 3;

    private ThriftSummary() {}

    static Struct of(QueryReport report) {
        QueryStatus status = report.status();
        Struct summary = new Struct().i32(1, state(status.state()));
        status.failure().ifPresent(failure -> summary.struct(2, error(failure)));
        report.plan().filter(plan -> !plan.nodes().isEmpty()).ifPresent(plan -> {
            List<Struct> nodes = new ArrayList<>();
            NodeReport root = plan.nodes().getFirst();
            addTree(plan, root, new HashSet<>(Set.of(root.id())), nodes);
            summary.structs(3, nodes).struct(6, progress(status.progress(), plan.fragments()));
        });
        status.admission()
                .filter(admission -> status.state() == QueryStatus.State.QUEUED
                        && !admission.obstacle().isEmpty())
                .ifPresent(admission -> summary.bool(7, true).string(8, admission.obstacle()));
        return summary;
    }

    private static int state(QueryStatus.State state) {
        return switch (state) {
            case PLANNING -> 1;
            case QUEUED -> 2;
            case RUNNING -> 3;
            case FETCHING, FINISHED -> 4;
            case CANCELLED -> 5;
            case FAILED -> 6;
        };
    }

    private static Struct error(QueryStatus.Failure failure) {
        return new Struct()
                .i32(1, failure.code() == ErrorCode.CANCELLED ? CANCELLED_ERROR : GENERAL_ERROR)
                .strings(2, List.of(failure.message()));
    }

    /** Clients expect a tree in pre-order, so an input that several nodes share goes under the first to be reached. */
    private static void addTree(PlanReport plan, NodeReport node, Set<Integer> placed, List<Struct> nodes) {
        List<NodeReport> children = plan.inputsOf(node).stream()
                .filter(input -> placed.add(input.id()))
                .toList();
        nodes.add(new Struct()
                .i32(1, node.id())
                .i32(2, node.fragment())
                .string(3, node.title())
                .string(4, node.detail())
                .i32(5, children.size())
                .struct(6, new Struct().i64(3, node.estimatedRows()).i64(4, UNKNOWN))
                .structs(
                        7, node.instances().stream().map(ThriftSummary::figures).toList())
                .bool(8, node.isBroadcast())
                .i32(9, node.instances().size()));
        children.forEach(child -> addTree(plan, child, placed, nodes));
    }

    private static Struct figures(NodeReport.Instance instance) {
        return new Struct().i64(1, instance.busyNanos()).i64(3, instance.rows()).i64(4, instance.peakMemory());
    }

    /** Clients show only the ratio, so bytes can stand for scan ranges. */
    private static Struct progress(QueryStatus.Progress scans, List<PlanReport.FragmentRun> fragments) {
        return new Struct()
                .i64(1, scans.total())
                .i64(2, scans.done())
                .i64(3, fragments.size())
                .i64(4, fragments.stream().filter(run -> run.end().isPresent()).count());
    }
}
