package io.nyala.exec.window;

import io.nyala.columns.FlatVector;
import io.nyala.columns.Vector;
import io.nyala.columns.VectorSelector;
import io.nyala.columns.memory.MemoryTracker;
import io.nyala.exec.pipeline.Positions;
import io.nyala.exec.sort.Ties;
import io.nyala.functions.aggregate.BoundAggregate;
import io.nyala.proto.PlanProto;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** An aggregate function over frames. Neighbouring rows that have the same frame share one computation. */
final class FrameAggregate implements WindowFunction {
    private final BoundAggregate function;
    private final PlanProto.WindowCall call;
    private final VectorSelector selector = new VectorSelector();
    private int[] picks = new int[0];

    FrameAggregate(BoundAggregate function, PlanProto.WindowCall call) {
        this.function = function;
        this.call = call;
    }

    @Override
    public Results over(Partitions partitions) {
        VisibleRows visible = partitions.visibleTo(call);
        if (Frames.isWholePartition(call) && partitions instanceof PartitionsInMemory inMemory) {
            return ofPartitions(inMemory, visible, inMemory.aggregator(function, call.getArgumentsList(), visible));
        }
        Results ofFrames =
                new OfFrames(partitions, visible, partitions.aggregator(function, call.getArgumentsList(), visible));
        if (!Frames.isWholePartition(call)) {
            return ofFrames;
        }
        // A stored partition comes alone, so all rows have the first one's result.
        FlatVector result = new VectorSelector().flatten(ofFrames.of(0, 1));
        VectorSelector repeater = new VectorSelector();
        return (_, count) -> repeater.selectFlat(result, new int[count], count);
    }

    private Results ofPartitions(PartitionsInMemory partitions, VisibleRows visible, SegmentTree tree) {
        Ties bounds = partitions.bounds();
        int[] edges = partitions.memory().grow(new int[0], bounds.count() + 1);
        Arrays.setAll(edges, partition -> visible.before(bounds.bounds()[partition]));
        FlatVector results = tree.aggregateAdjacent(edges, partitions.memory());
        return (from, count) -> {
            picks = Positions.roomFor(picks, count);
            System.arraycopy(bounds.ids(), from, picks, 0, count);
            return selector.selectFlat(results, picks, count);
        };
    }

    private final class OfFrames implements Results {
        private final Partitions partitions;
        private final VisibleRows visible;
        private final Partitions.RangeAggregator tree;
        private final Frames frames;
        private @Nullable MemoryTracker lastResults;

        OfFrames(Partitions partitions, VisibleRows visible, Partitions.RangeAggregator tree) {
            this.partitions = partitions;
            this.visible = visible;
            this.tree = tree;
            frames = new Frames(call, partitions);
        }

        @Override
        public Vector of(int from, int count) {
            frames.find(from, count, visible);
            Ranges ranges = new Ranges(count);
            picks = Positions.roomFor(picks, count);
            for (int i = 0; i < count; i++) {
                picks[i] = ranges.add(frames.starts()[i], frames.ends()[i]);
            }
            for (int i = 0; i < count; i++) {
                picks[i] = picks[i] == Ranges.EMPTY ? ranges.size() : picks[i];
            }
            if (lastResults != null) {
                lastResults.close();
            }
            lastResults = partitions.memory().child("an analytic function");
            return selector.selectFlat(tree.aggregate(ranges, lastResults), picks, count);
        }
    }
}
