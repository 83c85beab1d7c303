package io.nyala.server.profile;

import static java.util.Objects.requireNonNull;

import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/** A plan with what its operators have done. */
public final class PlanReport {
    /** One instance of a fragment, counted from the statement's start. It has no end while it runs. */
    public record FragmentRun(int fragment, String host, Duration start, Optional<Duration> end) {}

    public record HostReport(String host, long peakMemory) {}

    private final List<NodeReport> nodes;
    private final Map<Integer, NodeReport> byId;
    private final List<FragmentRun> fragments;
    private final List<HostReport> hosts;
    private final List<String> explain;

    public PlanReport(
            List<NodeReport> nodes, List<FragmentRun> fragments, List<HostReport> hosts, List<String> explain) {
        this.nodes = List.copyOf(nodes);
        this.fragments = List.copyOf(fragments);
        this.hosts = List.copyOf(hosts);
        this.explain = List.copyOf(explain);
        byId = nodes.stream().collect(Collectors.toUnmodifiableMap(NodeReport::id, node -> node));
    }

    /** Each once, in the order of EXPLAIN: a node, then the trees of its inputs from the last to the first. */
    public List<NodeReport> nodes() {
        return nodes;
    }

    public NodeReport node(int id) {
        return requireNonNull(byId.get(id));
    }

    public List<NodeReport> inputsOf(NodeReport node) {
        return node.inputs().stream().map(this::node).toList();
    }

    /** The node and all that feed it, each once. */
    public List<NodeReport> subtree(NodeReport root) {
        List<NodeReport> found = new ArrayList<>(List.of(root));
        Set<Integer> seen = new HashSet<>();
        for (int i = 0; i < found.size(); i++) {
            found.get(i).inputs().stream().filter(seen::add).map(this::node).forEach(found::add);
        }
        return found;
    }

    public List<FragmentRun> fragments() {
        return fragments;
    }

    /** The coordinator comes first. */
    public List<HostReport> hosts() {
        return hosts;
    }

    /** The lines of EXPLAIN. */
    public List<String> explain() {
        return explain;
    }
}
