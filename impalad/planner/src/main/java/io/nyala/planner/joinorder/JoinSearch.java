package io.nyala.planner.joinorder;

import io.nyala.planner.cost.Estimator;
import io.nyala.planner.logical.Plan;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Searches for the cheapest tree over a join graph. It makes a cross product only where nothing else is left. */
final class JoinSearch {
    /** The exhaustive search looks at 3^n splits. */
    private static final int MAX_EXHAUSTIVE_RELATIONS = 10;

    private record Costed(JoinTree tree, double cost) {}

    private final JoinGraph graph;
    private final TreeBuilder builder;
    private final CostModel costs = new CostModel();

    JoinSearch(JoinGraph graph, Estimator estimator, boolean runtimeFilters) {
        this.graph = graph;
        builder = new TreeBuilder(graph, estimator, runtimeFilters);
    }

    Plan cheapest() {
        List<JoinTree> leaves = builder.leaves();
        return combineGreedily(graph.size() <= MAX_EXHAUSTIVE_RELATIONS ? solveComponents(leaves) : leaves)
                .plan();
    }

    /** The best tree of each connected part of the graph, by dynamic programming over its subsets. */
    private List<JoinTree> solveComponents(List<JoinTree> leaves) {
        Map<Long, Costed> best = new LinkedHashMap<>();
        leaves.forEach(leaf -> best.put(leaf.relations(), new Costed(leaf, 0)));
        for (long set = 1; set < 1L << graph.size(); set++) {
            // Each split comes once, with the highest relation in its second part.
            long lower = set ^ Long.highestOneBit(set);
            for (long part = lower; part != 0; part = (part - 1) & lower) {
                Costed first = best.get(part);
                Costed second = first == null ? null : best.get(set ^ part);
                if (first != null && second != null && graph.areConnected(part, set ^ part)) {
                    best.merge(set, join(first.tree(), second.tree()), JoinSearch::cheaper);
                }
            }
        }
        return largestDisjoint(best.values().stream().map(Costed::tree).toList());
    }

    private static List<JoinTree> largestDisjoint(List<JoinTree> trees) {
        List<JoinTree> bySize = new ArrayList<>(trees);
        bySize.sort(Comparator.comparingInt(tree -> -Long.bitCount(tree.relations())));
        List<JoinTree> chosen = new ArrayList<>();
        long covered = 0;
        for (JoinTree tree : bySize) {
            if ((tree.relations() & covered) == 0) {
                chosen.add(tree);
                covered |= tree.relations();
            }
        }
        return chosen;
    }

    /** Joins the two trees with the smallest result until one is left. */
    private JoinTree combineGreedily(List<JoinTree> parts) {
        List<JoinTree> trees = new ArrayList<>(parts);
        Map<Long, JoinTree> tried = new HashMap<>();
        while (trees.size() > 1) {
            JoinTree joined = smallestJoin(trees, true, tried)
                    .or(() -> smallestJoin(trees, false, tried))
                    .orElseThrow();
            trees.removeIf(tree -> (tree.relations() & joined.relations()) != 0);
            trees.add(joined);
        }
        return trees.getFirst();
    }

    private Optional<JoinTree> smallestJoin(List<JoinTree> trees, boolean connected, Map<Long, JoinTree> tried) {
        List<JoinTree> candidates = new ArrayList<>();
        for (int i = 0; i < trees.size(); i++) {
            JoinTree first = trees.get(i);
            for (JoinTree second : trees.subList(i + 1, trees.size())) {
                long a = first.relations();
                long b = second.relations();
                if (connected ? graph.areConnected(a, b) : graph.canJoin(a, b)) {
                    candidates.add(tried.computeIfAbsent(
                            a | b, _ -> join(first, second).tree()));
                }
            }
        }
        return candidates.stream()
                .min(Comparator.comparingDouble(tree -> tree.estimate().rows()));
    }

    private Costed join(JoinTree first, JoinTree second) {
        return builder.join(first, second).stream()
                .map(tree -> new Costed(tree, costs.cost(tree)))
                .reduce(JoinSearch::cheaper)
                .orElseThrow();
    }

    private static Costed cheaper(Costed first, Costed second) {
        return second.cost() < first.cost() ? second : first;
    }
}
