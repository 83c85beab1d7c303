package io.nyala.server.profile;

import static java.util.Objects.requireNonNull;

import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Marks the way from the root to the operator that took the most time, and on through the costliest inputs to a leaf. */
final class HotPath {
    private final Map<Integer, NodeReport> byId = new HashMap<>();
    /** By node, the time of the costliest operator at or below it. */
    private final Map<Integer, Long> worst = new HashMap<>();

    private HotPath(List<NodeReport> nodes) {
        nodes.forEach(node -> byId.put(node.id(), node));
    }

    /** The root comes first. Nothing is marked before any operator has run. */
    static List<NodeReport> mark(List<NodeReport> nodes) {
        Set<Integer> path = new HotPath(nodes).from(nodes.getFirst().id());
        return nodes.stream()
                .map(node -> path.contains(node.id()) ? node.with(Set.of(NodeReport.Trait.HOT)) : node)
                .toList();
    }

    private Set<Integer> from(int root) {
        Set<Integer> path = new HashSet<>();
        Optional<Integer> next = Optional.of(root).filter(id -> worstFrom(id) > 0);
        while (next.isPresent()) {
            path.add(next.get());
            next = node(next.get()).inputs().stream().max(Comparator.comparingLong(this::worstFrom));
        }
        return path;
    }

    private long worstFrom(int id) {
        Long known = worst.get(id);
        if (known != null) {
            return known;
        }
        long nanos = node(id).totalNanos();
        for (int input : node(id).inputs()) {
            nanos = Math.max(nanos, worstFrom(input));
        }
        worst.put(id, nanos);
        return nanos;
    }

    private NodeReport node(int id) {
        return requireNonNull(byId.get(id));
    }
}
