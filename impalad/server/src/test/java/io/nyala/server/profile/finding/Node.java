package io.nyala.server.profile.finding;

import io.nyala.server.profile.NodeReport;
import io.nyala.server.profile.NodeReport.Trait;
import io.nyala.server.profile.PlanReport;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Builds a node of a plan's report. */
final class Node {
    private final int id;
    private final Set<Trait> traits;
    private final List<NodeReport.Instance> instances = new ArrayList<>();
    private List<Integer> inputs = List.of();
    private long estimate;
    private Optional<NodeReport.Scanned> scanned = Optional.empty();

    Node(int id, Trait... traits) {
        this.id = id;
        this.traits = Set.of(traits);
    }

    Node from(Integer... ids) {
        inputs = List.of(ids);
        return this;
    }

    Node expecting(long rows) {
        estimate = rows;
        return this;
    }

    Node scanning(NodeReport.Scanned what) {
        scanned = Optional.of(what);
        return this;
    }

    /** Adds a host for each number. */
    Node rows(long... onHosts) {
        Arrays.stream(onHosts).forEach(rows -> host(rows, 0, Map.of()));
        return this;
    }

    Node host(long rows, int seconds, Map<String, Long> counters) {
        instances.add(
                new NodeReport.Instance("h" + instances.size(), rows, seconds * 1_000_000_000L, 1 << 20, counters));
        return this;
    }

    static PlanReport plan(Node... nodes) {
        return new PlanReport(Arrays.stream(nodes).map(Node::build).toList(), List.of(), List.of(), List.of());
    }

    private NodeReport build() {
        return new NodeReport(id, 0, "OP", "", List.of(), inputs, 0, estimate, traits, scanned, instances);
    }
}
