package io.nyala.exec.exchange;

import io.nyala.columns.Batch;
import io.nyala.columns.BatchBuilder;
import io.nyala.columns.CopySize;
import io.nyala.columns.Vector;
import io.nyala.exec.pipeline.BatchSlicer;
import io.nyala.exec.pipeline.OperatorContext;
import java.util.List;

/** Gathers one driver's rows for some receivers into batches that are worth a message. */
final class OutboundBuffer {
    // Rows may share one long string or list, as after a join, and a copy has it once for each of them.
    private static final long MAX_COPY_SIZE = 4 << 20;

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

    /** Sends a copy at once, in parts if it would be too big for a message. */
    void send(Batch batch) {
        long bytes = copySize(batch);
        if (bytes <= MAX_COPY_SIZE) {
            sendWhole(batch);
            return;
        }
        // All parts go before the next wait for room, and a transport does not count what it queues.
        context.memory().reserve(bytes);
        sendInParts(batch);
        context.memory().release(bytes);
    }

    private void sendInParts(Batch batch) {
        if (batch.size() == 1 || copySize(batch) <= MAX_COPY_SIZE) {
            sendWhole(batch);
            return;
        }
        BatchSlicer halves = new BatchSlicer(batch, Math.ceilDiv(batch.size(), 2));
        for (Batch half = halves.next(); half != null; half = halves.next()) {
            sendInParts(half);
        }
    }

    private static long copySize(Batch batch) {
        long bytes = 0;
        for (Vector column : batch.columns()) {
            bytes += CopySize.of(column);
        }
        return bytes;
    }

    private void sendWhole(Batch batch) {
        Batch copy = BatchBuilder.copyOf(batch);
        for (BatchSink receiver : receivers) {
            receiver.send(copy);
        }
        context.counter("SentBytes").add(copy.retainedBytes() * receivers.size());
    }
}
