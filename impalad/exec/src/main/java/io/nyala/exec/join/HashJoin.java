package io.nyala.exec.join;

import io.nyala.columns.Batch;
import io.nyala.columns.BatchBuilder;
import io.nyala.columns.FlatVector;
import io.nyala.columns.memory.MemoryTracker;
import io.nyala.exec.filter.RuntimeFilter;
import io.nyala.exec.filter.RuntimeFilterBank;
import io.nyala.exec.pipeline.Countdown;
import io.nyala.exec.pipeline.Operator;
import io.nyala.exec.pipeline.OperatorContext;
import io.nyala.exec.pipeline.Sink;
import io.nyala.metadata.type.SqlType;
import io.nyala.proto.PlanProto;
import io.nyala.proto.PlanProto.RuntimeFilterSource;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedQueue;

/** What the drivers of one join share: sinks that collect its right side, and operators that probe it. */
public final class HashJoin {
    /**
     * The right side, ready to be probed.
     *
     * @param matched by row, if the join needs to know. Threads only ever set it, so they need no lock
     */
    record Built(JoinIndex index, boolean[] matched) {}

    private final PlanProto.Join node;
    private final List<SqlType> leftTypes;
    private final List<SqlType> rightTypes;
    private final OperatorContext context;
    private final RuntimeFilterBank filters;
    private final Countdown builders = new Countdown();
    private final Countdown probers = new Countdown();
    private final Queue<Collector> collected = new ConcurrentLinkedQueue<>();
    private final CompletableFuture<Built> built = new CompletableFuture<>();

    public HashJoin(
            PlanProto.Join node,
            List<SqlType> leftTypes,
            List<SqlType> rightTypes,
            OperatorContext context,
            RuntimeFilterBank filters) {
        this.node = node;
        this.leftTypes = leftTypes;
        this.rightTypes = rightTypes;
        this.context = context;
        this.filters = filters;
    }

    public Sink newBuildSink() {
        builders.join();
        return new Collector();
    }

    /** Completes when the right side is indexed. No probe may run before. */
    public CompletableFuture<?> built() {
        return built;
    }

    public Operator newProbe() {
        probers.join();
        return new JoinProbe(node, leftTypes, rightTypes, context, built, probers);
    }

    private void build() {
        Collector largest = Collections.max(collected, Comparator.comparingInt(collector -> collector.rows.size()));
        for (Collector other = collected.poll(); other != null; other = collected.poll()) {
            if (!other.equals(largest)) {
                largest.rows.append(other.rows.build());
                other.memory.close();
            }
        }
        Batch rows = largest.rows.build();
        JoinIndex index = JoinIndex.of(rows, node.getKeysList(), largest.memory);
        context.counter("BuildRows").add(rows.size());
        for (RuntimeFilterSource source : node.getRuntimeFiltersList()) {
            FlatVector keys = index.matchableValues(node.getKeys(source.getKey()), largest.memory);
            long expected = source.getScope() == RuntimeFilterSource.Scope.GLOBAL ? source.getEstimatedValues() : 0;
            filters.publish(source, RuntimeFilter.of(keys, expected, largest.memory));
        }
        boolean tracksMatches = JoinRules.of(node.getKind()).right() != JoinRules.Alone.NONE;
        built.complete(new Built(index, largest.memory.grow(new boolean[0], tracksMatches ? rows.size() : 0)));
    }

    private final class Collector implements Sink {
        private final MemoryTracker memory = context.memory().child("the build side of a join");
        private final BatchBuilder rows = new BatchBuilder(rightTypes, memory);

        @Override
        public void push(Batch input) {
            rows.append(input);
        }

        @Override
        public void finish() {
            collected.add(this);
            if (builders.finish()) {
                build();
            }
        }
    }
}
