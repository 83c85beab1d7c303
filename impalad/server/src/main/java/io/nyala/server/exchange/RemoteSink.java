package io.nyala.server.exchange;

import io.grpc.CallOptions;
import io.grpc.Channel;
import io.grpc.ClientCall;
import io.grpc.Metadata;
import io.grpc.Status;
import io.nyala.columns.Batch;
import io.nyala.exec.exchange.BatchSink;
import io.nyala.proto.ExecutorProto.TransmitHeader;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The sending end of one stream. It is ready only while gRPC has little of its data queued. */
public final class RemoteSink implements BatchSink {
    private static final int QUEUED_BYTES = 256 << 10;
    private static final CompletableFuture<?> NOW = CompletableFuture.completedFuture(null);

    private final ClientCall<byte[], byte[]> call;
    private final BatchEncoder encoder;
    private CompletableFuture<@Nullable Void> room = new CompletableFuture<>();
    private volatile boolean closed;

    private RemoteSink(Channel receiver, BatchEncoder encoder) {
        this.call = receiver.newCall(ExchangeMethod.TRANSMIT, CallOptions.DEFAULT.withOnReadyThreshold(QUEUED_BYTES));
        this.encoder = encoder;
    }

    /** Opens a stream. {@code onBreak} is told if it ends in any way but the receiver's consent. */
    public static RemoteSink open(
            Channel receiver, TransmitHeader header, BatchEncoder encoder, Consumer<Status> onBreak) {
        RemoteSink sink = new RemoteSink(receiver, encoder);
        sink.call.start(
                new ClientCall.Listener<>() {
                    @Override
                    public void onReady() {
                        sink.wakeSenders();
                    }

                    @Override
                    public void onClose(Status status, Metadata trailers) {
                        if (!status.isOk()) {
                            onBreak.accept(status);
                        }
                        sink.closed = true;
                        sink.wakeSenders();
                    }
                },
                new Metadata());
        sink.write(header.toByteArray());
        return sink;
    }

    @Override
    public void send(Batch batch) {
        if (!closed) {
            write(encoder.encode(batch));
        }
    }

    @Override
    public synchronized CompletableFuture<?> ready() {
        return closed || call.isReady() ? NOW : room;
    }

    @Override
    public synchronized void finish() {
        if (!closed) {
            call.halfClose();
        }
    }

    @Override
    public boolean isClosed() {
        return closed;
    }

    /** Drops the stream. Nothing that is sent or finished afterwards reaches the receiver. */
    public synchronized void abort() {
        if (!closed) {
            closed = true;
            call.cancel("the query has ended", null);
        }
    }

    private synchronized void write(byte[] message) {
        if (!closed) {
            call.sendMessage(message);
        }
    }

    private void wakeSenders() {
        CompletableFuture<?> waiting;
        synchronized (this) {
            waiting = room;
            room = new CompletableFuture<>();
        }
        waiting.complete(null);
    }
}
