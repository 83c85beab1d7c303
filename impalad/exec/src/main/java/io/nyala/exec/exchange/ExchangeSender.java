package io.nyala.exec.exchange;

import io.nyala.columns.Batch;
import io.nyala.exec.keys.HashPartitioner;
import io.nyala.exec.pipeline.Countdown;
import io.nyala.exec.pipeline.OperatorContext;
import io.nyala.exec.pipeline.Positions;
import io.nyala.exec.pipeline.Sink;
import io.nyala.proto.PlanProto.Fragment;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** The output of a fragment instance: it routes the rows of all its drivers to their receivers. */
public final class ExchangeSender {
    // How long rows wait for their batch to fill while more keep coming, as a LIMIT further up may be waiting for them.
    private static final long MAX_DELAY_NANOS = TimeUnit.MILLISECONDS.toNanos(100);

    private final List<BatchSink> receivers;
    private final int[] partitionKeys;
    private final boolean toClient;
    private final OperatorContext context;
    private final Countdown drivers = new Countdown();
    private final CompletableFuture<@Nullable Void> sent = new CompletableFuture<>();

    /** @param context that of the fragment's root */
    public ExchangeSender(Fragment fragment, List<BatchSink> receivers, OperatorContext context) {
        this.receivers = receivers;
        this.context = context;
        boolean partitioned = fragment.getOutput() == Fragment.Output.PARTITIONED && receivers.size() > 1;
        partitionKeys = Positions.of(partitioned ? fragment.getPartitionKeysList() : List.of());
        toClient = fragment.getOutput() == Fragment.Output.RESULT;
    }

    public Sink newSink() {
        drivers.join();
        return new Router();
    }

    /** Completes when every driver has sent its last row. The receivers have not been told yet. */
    public CompletableFuture<?> sent() {
        return sent;
    }

    private final class Router implements Sink {
        private final List<OutboundBuffer> buffers = partitionKeys.length == 0
                ? List.of(new OutboundBuffer(receivers, context))
                : receivers.stream()
                        .map(receiver -> new OutboundBuffer(List.of(receiver), context))
                        .toList();
        private final HashPartitioner partitioner = new HashPartitioner(partitionKeys, buffers.size(), 0);
        private long lastFlush = System.nanoTime();

        @Override
        public void push(Batch input) {
            if (toClient || (buffers.size() == 1 && input.size() > context.batchSize() / 2)) {
                buffers.getFirst().send(input);
                return;
            }
            partitioner.partition(input);
            for (int i = 0; i < buffers.size(); i++) {
                buffers.get(i)
                        .add(
                                input,
                                partitioner.rows(),
                                partitioner.start(i),
                                partitioner.start(i + 1) - partitioner.start(i));
            }
            if (System.nanoTime() - lastFlush > MAX_DELAY_NANOS) {
                buffers.forEach(OutboundBuffer::flush);
                lastFlush = System.nanoTime();
            }
        }

        @Override
        public @Nullable CompletableFuture<?> backPressure() {
            for (BatchSink receiver : receivers) {
                CompletableFuture<?> ready = receiver.ready();
                if (!ready.isDone()) {
                    return ready;
                }
            }
            return null;
        }

        @Override
        public boolean isSatisfied() {
            for (BatchSink receiver : receivers) {
                if (!receiver.isClosed()) {
                    return false;
                }
            }
            return true;
        }

        @Override
        public void finish() {
            buffers.forEach(OutboundBuffer::flush);
            if (drivers.finish()) {
                sent.complete(null);
            }
        }
    }
}
