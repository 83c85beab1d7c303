package io.nyala.exec.exchange;

import io.nyala.columns.Batch;
import io.nyala.columns.BatchBuilder;
import io.nyala.exec.pipeline.OperatorContext;
import java.util.List;

/** Gathers one driver's rows for some receivers into batches that are worth a message. */
final class OutboundBuffer {
    private final List<BatchSink> receivers;
    private final OperatorContext context;
    private final BatchBuilder rows;

    OutboundBuffer(List<BatchSink> receivers, OperatorContext context) {
        this.receivers = receivers;
        this.context = context;
        rows = new BatchBuilder(context.outputTypes(), context.memory());
    }

    /** Adds the rows {@code positions[from]} to {@code positions[from + count - 1]}. */
    void add(Batch input, int[] positions, int from, int count) {
        // No batch may be bigger than the query's batch size.
        if (rows.size() + count > context.batchSize()) {
            flush();
        }
        rows.appendRows(input, positions, from, count);
        if (rows.size() == context.batchSize()) {
            flush();
        }
    }

    void flush() {
        if (rows.size() > 0) {
            send(rows.build());
            rows.clear();
        }
    }

    /** Sends a copy at once. */
    void send(Batch batch) {
        Batch copy = BatchBuilder.copyOf(batch);
        for (BatchSink receiver : receivers) {
            receiver.send(copy);
        }
        context.counter("SentBytes").add(copy.retainedBytes() * receivers.size());
    }
}
