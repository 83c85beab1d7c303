package io.nyala.exec.window;

import io.nyala.exec.pipeline.OperatorContext;
import io.nyala.exec.pipeline.Sink;
import io.nyala.exec.pipeline.Source;
import io.nyala.exec.sort.PartitionedSort;
import io.nyala.exec.sort.Sort;
import io.nyala.metadata.type.SqlType;
import io.nyala.proto.PlanProto;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;

/** A window node: the sinks of the pipelines that feed it, and the sources of the next. */
public final class Window {
    private final PlanProto.Window node;
    private final OperatorContext context;
    private final OperatorContext beforeCalls;
    private final Supplier<Sink> sinks;
    private final List<Source> sorted;
    private final CompletableFuture<?> fed;

    public Window(PlanProto.Window node, List<SqlType> inputTypes, OperatorContext context) {
        this.node = node;
        this.context = context;
        beforeCalls = context.forPart(inputTypes, context.memory());
        if (node.getPartitionKeysCount() == 0) {
            Sort sort = new Sort(
                    PlanProto.Sort.newBuilder().addAllKeys(node.getOrderList()).build(), beforeCalls);
            sinks = sort::newSink;
            sorted = List.of(sort.newSource());
            fed = sort.fed();
        } else {
            PartitionedSort sort = new PartitionedSort(node.getPartitionKeysList(), node.getOrderList(), beforeCalls);
            sinks = sort::newSink;
            sorted = sort.newSources();
            fed = sort.fed();
        }
    }

    public Sink newSink() {
        return sinks.get();
    }

    /** Completes when every sink has finished. */
    public CompletableFuture<?> fed() {
        return fed;
    }

    public List<Source> newSources() {
        return sorted.stream()
                .<Source>map(rows -> new WindowSource(rows, node, beforeCalls.outputTypes(), context))
                .toList();
    }
}
