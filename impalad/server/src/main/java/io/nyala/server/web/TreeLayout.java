package io.nyala.server.web;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;

/**
 * Places the nodes of a plan in rows by their depth, the root at the top. Subtrees stand as close as their outlines allow,
 * and a node is centred above its inputs. An input of several nodes is placed once, below the first.
 */
final class TreeLayout {
    /** @param column from 0, in widths of a node and its gap */
    record Place(double column, int row) {}

    /** A subtree's first and last column in one row, counted from its root. */
    private record Extent(double left, double right) {
        Extent shifted(double by) {
            return new Extent(left + by, right + by);
        }
    }

    private final IntFunction<List<Integer>> inputs;
    private final Map<Integer, List<Integer>> children = new HashMap<>();
    private final Map<Integer, Double> offsetFromParent = new HashMap<>();
    private final Map<Integer, Place> places = new LinkedHashMap<>();

    private TreeLayout(IntFunction<List<Integer>> inputs) {
        this.inputs = inputs;
    }

    /** By the nodes' ids, each before its inputs. */
    static Map<Integer, Place> of(int root, IntFunction<List<Integer>> inputs) {
        TreeLayout layout = new TreeLayout(inputs);
        double leftmost =
                layout.arrange(root).stream().mapToDouble(Extent::left).min().orElseThrow();
        layout.place(root, 0 - leftmost, 0);
        return layout.places;
    }

    /** Gives the subtree's outline, from its root's row down. */
    private List<Extent> arrange(int node) {
        List<Integer> own = new ArrayList<>();
        children.put(node, own);
        List<Extent> below = new ArrayList<>();
        double last = 0;
        for (int input : inputs.apply(node)) {
            if (!children.containsKey(input)) {
                own.add(input);
                last = appendBeside(below, arrange(input));
                offsetFromParent.put(input, last);
            }
        }
        double centre = last / 2;
        own.forEach(child -> offsetFromParent.merge(child, -centre, Double::sum));
        below.replaceAll(extent -> extent.shifted(-centre));
        below.addFirst(new Extent(0, 0));
        return below;
    }

    /** Widens the outline by a subtree on its right, and gives that subtree's column. */
    private static double appendBeside(List<Extent> outline, List<Extent> subtree) {
        double column = 0;
        for (int row = 0; row < Math.min(outline.size(), subtree.size()); row++) {
            column = Math.max(
                    column, outline.get(row).right() + 1 - subtree.get(row).left());
        }
        for (int row = 0; row < subtree.size(); row++) {
            Extent moved = subtree.get(row).shifted(column);
            if (row < outline.size()) {
                outline.set(row, new Extent(outline.get(row).left(), moved.right()));
            } else {
                outline.add(moved);
            }
        }
        return column;
    }

    private void place(int node, double column, int row) {
        places.put(node, new Place(column, row));
        for (int child : requireNonNull(children.get(node))) {
            place(child, column + requireNonNull(offsetFromParent.get(child)), row + 1);
        }
    }
}
