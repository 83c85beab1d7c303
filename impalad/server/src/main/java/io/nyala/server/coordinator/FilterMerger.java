package io.nyala.server.coordinator;

import io.nyala.exec.filter.RuntimeFilter;
import io.nyala.proto.ExecutorProto.Assignment;
import io.nyala.proto.PlanProto.Fragment;
import io.nyala.server.executor.PlanNodes;
import io.nyala.server.executor.QueryLayout;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;

/** Unites the parts of a query's GLOBAL runtime filters. A filter that lacks any part would drop rows that match. */
final class FilterMerger {
    private final Map<Integer, Integer> missingParts = new HashMap<>();
    private final Map<Integer, RuntimeFilter> merged = new HashMap<>();

    FilterMerger(Assignment query) {
        QueryLayout layout = new QueryLayout(query);
        for (Fragment fragment : query.getFragmentsList()) {
            PlanNodes.of(fragment).stream()
                    .flatMap(node -> node.getJoin().getRuntimeFiltersList().stream())
                    .forEach(source -> missingParts.put(source.getId(), layout.instanceCount(fragment)));
        }
    }

    /** The whole filter, if this was its last part. */
    synchronized Optional<RuntimeFilter> add(int filterId, RuntimeFilter part) {
        merged.merge(filterId, part, RuntimeFilter::union);
        return missingParts.merge(filterId, -1, Integer::sum) == 0
                ? Optional.ofNullable(merged.remove(filterId))
                : Optional.empty();
    }
}
