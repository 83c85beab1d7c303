package io.nyala.planner.joinorder;

import io.nyala.planner.joinorder.JoinTree.Branch;
import io.nyala.planner.joinorder.JoinTree.FilterKey;
import io.nyala.planner.joinorder.JoinTree.Leaf;
import io.nyala.planner.runtimefilter.PlannedFilter;
import java.util.Arrays;

/**
 * The cost of a join tree, in units of the work of passing on one row. It walks from the root down with the share of
 * rows that the runtime filters of higher joins leave on each channel, and charges every node for those rows alone.
 */
final class CostModel {
    private static final double BUILD_ROW = 4;
    private static final double FILTER_ROW = 0.2;
    /** Runtime filters come late or let too much through, so a tree that needs them less is the better one. */
    private static final double UNFILTERED_ROW = 0.05;
    /** Probes slow down as a hash table outgrows the processor's caches. */
    private static final double CACHED_ROWS = 10_000;

    private final double[] passing = new double[Long.SIZE];

    CostModel() {
        Arrays.fill(passing, 1);
    }

    double cost(JoinTree tree) {
        return switch (tree) {
            case Leaf leaf -> {
                double share = share(leaf.channels());
                yield leaf.work() * share
                        + (share < 1 ? FILTER_ROW * leaf.estimate().rows() : 0);
            }
            case Branch branch ->
                cost(branch.build())
                        + BUILD_ROW * rows(branch.build())
                        + filteredProbe(branch)
                        + rows(branch)
                        + UNFILTERED_ROW * branch.estimate().rows();
        };
    }

    /** Only the most selective key counts, since the parts of a composite key are not independent. */
    private double filteredProbe(Branch join) {
        int channel = 0;
        double best = 1;
        for (FilterKey key : join.keys()) {
            double buildRows =
                    join.build().estimate().rows() * share(join.build().channels() & ~(1L << key.channel()));
            double fraction = Math.min(key.distinct(), buildRows) / key.domain();
            if (fraction <= PlannedFilter.MAX_PASSING && fraction < best) {
                channel = key.channel();
                best = fraction;
            }
        }
        double perProbe = 1 + Math.log10(Math.max(1, rows(join.build()) / CACHED_ROWS)) / 2;
        double outside = passing[channel];
        passing[channel] *= best;
        double probed = Math.max(rows(join.probe()), best < 1 ? Math.min(rows(join), rows(join.probe()) / best) : 0);
        double cost = cost(join.probe()) + probed * (join.hashed() ? perProbe : rows(join.build()));
        passing[channel] = outside;
        return cost;
    }

    private double rows(JoinTree tree) {
        return Math.max(1, tree.estimate().rows() * share(tree.channels()));
    }

    private double share(long channels) {
        double share = 1;
        for (long rest = channels; rest != 0; rest &= rest - 1) {
            share *= passing[Long.numberOfTrailingZeros(rest)];
        }
        return share;
    }
}
