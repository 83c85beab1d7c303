package io.nyala.exec.join;

import io.nyala.columns.Batch;
import io.nyala.columns.memory.MemoryTracker;
import io.nyala.exec.pipeline.Countdown;
import io.nyala.exec.pipeline.Operator;
import io.nyala.exec.spill.StoredBatch;
import io.nyala.proto.PlanProto;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Joins one pair of partitions. If the right one is too large, as for one huge key or no key at all, it indexes a part of
 * it at a time and reads the left one again for each.
 */
final class PairJoin implements PartitionedProbe.Task {
    private static final class Pass {
        final MemoryTracker memory;
        final JoinProbe probe;
        final Iterator<StoredBatch> left;
        boolean finished;

        Pass(MemoryTracker memory, JoinProbe probe, Iterator<StoredBatch> left) {
            this.memory = memory;
            this.probe = probe;
            this.left = left;
        }
    }

    private final JoinSpec spec;
    private final JoinPartitions.Pair pair;
    private final JoinTable.Whole whole;
    private final long room;
    private final MemoryTracker memory;
    private final EarlierMatches earlier;
    private @Nullable Pass pass;
    private int passes;

    PairJoin(JoinSpec spec, JoinPartitions.Pair pair, JoinTable.Whole whole, long room) {
        this.spec = spec;
        this.pair = pair;
        this.whole = whole;
        this.room = room;
        memory = spec.context().memory().child("a partition of a join");
        earlier = new EarlierMatches(spec.node().getKind() == PlanProto.Join.Kind.LEFT_SINGLE, memory);
    }

    @Override
    public @Nullable Batch step() {
        if (pass != null) {
            return advance(pass);
        }
        if (passes > 0 && pair.right().rows() == 0) {
            pair.left().discard();
            memory.close();
            return null;
        }
        pass = startPass();
        return Operator.NOTHING_YET;
    }

    private Pass startPass() {
        List<StoredBatch> part = new ArrayList<>();
        for (long bytes = 0; bytes < room && pair.right().rows() > 0; ) {
            StoredBatch next = Objects.requireNonNull(pair.right().poll());
            part.add(next);
            bytes += JoinTable.bytesFor(next.size(), next.bytes());
        }
        MemoryTracker tableMemory = memory.child("a partition of a join");
        JoinTable table = JoinTable.of(spec, part, whole, tableMemory);
        part.forEach(StoredBatch::discard);
        boolean isLast = pair.right().rows() == 0;
        earlier.startPass(isLast);
        if (++passes > 1) {
            spec.context().counter("ExtraPasses").increment();
        }
        Countdown alone = new Countdown();
        alone.join();
        JoinSpec ownSpec = new JoinSpec(
                spec.node(),
                spec.leftTypes(),
                spec.rightTypes(),
                spec.context().forPart(spec.context().outputTypes(), tableMemory));
        return new Pass(
                tableMemory,
                new JoinProbe(ownSpec, table, alone, passes == 1 && isLast ? null : earlier),
                pair.left().toList().iterator());
    }

    private Batch advance(Pass current) {
        Batch output = current.probe.pull();
        if (output != null) {
            return output;
        }
        if (current.left.hasNext()) {
            current.probe.push(current.left.next().read());
        } else if (!current.finished) {
            current.probe.finish();
            current.finished = true;
        } else {
            current.memory.close();
            pass = null;
        }
        return Operator.NOTHING_YET;
    }
}
