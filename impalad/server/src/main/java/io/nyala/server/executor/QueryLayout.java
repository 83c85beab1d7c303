package io.nyala.server.executor;

import static java.util.Objects.requireNonNull;

import io.nyala.proto.ExecutorProto.Assignment;
import io.nyala.proto.PlanProto.Fragment;
import io.nyala.proto.PlanProto.PlanNode;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Which hosts run which fragments of a query, and who reads whom. Hosts are positions in the assignment's list. */
public final class QueryLayout {
    private final Assignment assignment;
    private final Map<Integer, Fragment> readers = new HashMap<>();

    public QueryLayout(Assignment assignment) {
        this.assignment = assignment;
        for (Fragment fragment : assignment.getFragmentsList()) {
            exchanges(fragment).forEach(node -> readers.put(node.getExchange().getSourceFragment(), fragment));
        }
    }

    public int instanceCount(Fragment fragment) {
        return onCoordinator(fragment) ? 1 : assignment.getExecutorCount();
    }

    List<Fragment> localFragments() {
        int self = assignment.getSelf();
        return assignment.getFragmentsList().stream()
                .filter(fragment -> onCoordinator(fragment)
                        ? self == assignment.getCoordinator()
                        : self < assignment.getExecutorCount())
                .toList();
    }

    /** The hosts that a fragment sends its rows to, in the same order for every sender. */
    IntStream receivers(Fragment sender) {
        return onCoordinator(requireNonNull(readers.get(sender.getId())))
                ? IntStream.of(assignment.getCoordinator())
                : IntStream.range(0, assignment.getExecutorCount());
    }

    static Stream<PlanNode> exchanges(Fragment fragment) {
        return PlanNodes.of(fragment).stream().filter(PlanNode::hasExchange);
    }

    private static boolean onCoordinator(Fragment fragment) {
        return fragment.getPlacement() == Fragment.Placement.COORDINATOR;
    }
}
