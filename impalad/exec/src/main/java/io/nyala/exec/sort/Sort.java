package io.nyala.exec.sort;

import io.nyala.exec.filter.TopNBound;
import io.nyala.exec.pipeline.Countdown;
import io.nyala.exec.pipeline.OperatorContext;
import io.nyala.exec.pipeline.Sink;
import io.nyala.exec.pipeline.Source;
import io.nyala.exec.spill.StoredRows;
import io.nyala.proto.PlanProto;
import java.util.Optional;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedQueue;
import org.jspecify.annotations.Nullable;

/** A sort or top-N: the sinks of the pipelines that feed it, and the one source of the next, which keeps the order. */
public final class Sort {
    private final SortOrder order;
    private final long limit;
    private final Optional<TopNBound> bound;
    private final OperatorContext context;
    private final Countdown feeders = new Countdown();
    private final Queue<StoredRows> runs = new ConcurrentLinkedQueue<>();
    private final CompletableFuture<@Nullable Void> fed = new CompletableFuture<>();

    public Sort(PlanProto.Sort node, OperatorContext context) {
        this.context = context;
        order = new SortOrder(node.getKeysList());
        limit = node.hasLimit() ? node.getLimit() : Long.MAX_VALUE;
        bound = node.getKeysList().stream()
                .findFirst()
                .filter(_ -> node.hasLimit())
                .map(TopNBound::new);
    }

    /** What a top-N has found out so far about the rows that it wants. */
    public Optional<TopNBound> bound() {
        return bound;
    }

    public Sink newSink() {
        feeders.join();
        return new RunCollector(order, limit, bound, context, runs::add, () -> {
            if (feeders.finish()) {
                fed.complete(null);
            }
        });
    }

    /** Completes when every sink has finished. */
    public CompletableFuture<?> fed() {
        return fed;
    }

    public Source newSource() {
        return new RunMerger(runs, order, limit, context);
    }
}
