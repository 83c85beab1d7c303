package io.nyala.exec.aggregate;

import io.nyala.columns.Batch;
import io.nyala.columns.BatchSelector;
import io.nyala.exec.pipeline.BatchSlicer;
import io.nyala.exec.pipeline.Countdown;
import io.nyala.exec.pipeline.OperatorContext;
import io.nyala.exec.pipeline.Poll;
import io.nyala.exec.pipeline.Positions;
import io.nyala.exec.pipeline.Sink;
import io.nyala.exec.pipeline.Source;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** An aggregation that gives final results: the sinks of the pipelines that feed it, and the sources of the next. */
public final class Aggregation {
    private static final int MAX_PARTITIONS = 128;

    private final AggregationPlan plan;
    private final OperatorContext context;
    private final int partitions;
    private final Countdown feeders = new Countdown();
    private final List<PartitionedStates> parts = Collections.synchronizedList(new ArrayList<>());
    private final CompletableFuture<@Nullable Void> fed = new CompletableFuture<>();
    private final AtomicInteger nextPartition = new AtomicInteger();

    public Aggregation(AggregationPlan plan, OperatorContext context) {
        this.plan = plan;
        this.context = context;
        partitions = plan.keys().length == 0
                ? 1
                : Math.min(MAX_PARTITIONS, Integer.highestOneBit(2 * context.parallelism() - 1));
    }

    public Sink newSink() {
        feeders.join();
        return new Feeder();
    }

    /** Completes when every sink has finished. */
    public CompletableFuture<?> fed() {
        return fed;
    }

    public List<Source> newSources() {
        return Stream.<Source>generate(Merger::new)
                .limit(Math.min(partitions, context.parallelism()))
                .toList();
    }

    private final class Feeder implements Sink {
        private @Nullable GroupTable table;

        @Override
        public void push(Batch input) {
            if (table == null) {
                table = new GroupTable(plan, context);
            }
            table.add(input);
        }

        @Override
        public void finish() {
            if (table != null) {
                Batch states = table.states();
                // The states' arrays live on, and the index of the keys does not.
                table.close();
                table = null;
                context.memory().reserve(states.retainedBytes());
                parts.add(PartitionedStates.of(states, plan.keys().length, partitions, context.memory()));
            }
            if (feeders.finish()) {
                fed.complete(null);
            }
        }
    }

    /** Takes one partition after another, merges all threads' states of it, and puts out its results. */
    private final class Merger implements Source {
        private final AggregationPlan merge = plan.ofStates();
        private @Nullable GroupTable table;
        private @Nullable BatchSelector selector;
        private @Nullable BatchSlicer results;
        private int[] rows = new int[0];
        private int partition;
        private int part;
        private int merged;

        @Override
        public Poll poll() {
            if (table == null) {
                partition = nextPartition.getAndIncrement();
                if (partition >= partitions) {
                    return Poll.FINISHED;
                }
                table = new GroupTable(merge, context);
                part = 0;
            }
            if (part < parts.size()) {
                mergeSome(table, parts.get(part));
                return Poll.AGAIN;
            }
            if (results == null) {
                results = new BatchSlicer(table.results(), context.batchSize());
            }
            Batch next = results.next();
            if (next != null) {
                return new Poll.Rows(next);
            }
            table.close();
            table = null;
            results = null;
            return Poll.AGAIN;
        }

        private void mergeSome(GroupTable target, PartitionedStates source) {
            int from = source.bounds()[partition] + merged;
            int count = Math.min(Batch.DEFAULT_SIZE, source.bounds()[partition + 1] - from);
            if (count == 0) {
                part++;
                merged = 0;
                return;
            }
            if (selector == null) {
                selector = new BatchSelector(source.states().width());
            }
            rows = Positions.roomFor(rows, count);
            System.arraycopy(source.rows(), from, rows, 0, count);
            target.add(selector.select(source.states(), rows, count));
            merged += count;
        }
    }
}
