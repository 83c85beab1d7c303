package io.nyala.server.exchange;

import static java.util.Objects.requireNonNull;

import com.google.protobuf.InvalidProtocolBufferException;
import io.grpc.Metadata;
import io.grpc.ServerCall;
import io.grpc.Status;
import io.nyala.columns.wire.BatchCodec;
import io.nyala.exec.exchange.Inbox;
import io.nyala.proto.ExecutorProto.TransmitHeader;
import io.nyala.server.exchange.ExchangeService.Destination;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The receiving end of one stream. It asks for one batch at a time, and only when the inbox has room. */
final class IncomingStream extends ServerCall.Listener<byte[]> {
    private final ServerCall<byte[], byte[]> call;
    private final ExchangeService service;
    private final AtomicBoolean closed = new AtomicBoolean();
    private final CompletableFuture<Destination> reached = new CompletableFuture<>();
    private @Nullable TransmitHeader header;

    IncomingStream(ServerCall<byte[], byte[]> call, ExchangeService service) {
        this.call = call;
        this.service = service;
    }

    @Override
    public void onMessage(byte[] message) {
        if (header == null) {
            readHeader(message);
        } else {
            withInbox(inbox -> {
                inbox.send(BatchCodec.decode(message));
                requestWhenReady(inbox);
            });
        }
    }

    @Override
    public void onHalfClose() {
        withInbox(inbox -> {
            // The sender of a batch that was refused must never count as finished.
            if (close(Status.OK)) {
                inbox.finish();
            }
        });
    }

    @Override
    public void onCancel() {
        if (header != null) {
            service.stopWaiting(header.getExecutionId(), this);
        }
    }

    /** The query has started on this host. */
    void reach(Destination destination) {
        reached.complete(destination);
    }

    private void readHeader(byte[] message) {
        try {
            header = TransmitHeader.parseFrom(message);
            service.connect(header.getExecutionId(), this);
        } catch (InvalidProtocolBufferException e) {
            close(Status.INVALID_ARGUMENT.withDescription("a stream must begin with a TransmitHeader"));
            return;
        }
        withInbox(inbox -> {
            var _ = inbox.whenClosed().thenRun(() -> close(Status.OK));
            requestWhenReady(inbox);
        });
    }

    private void requestWhenReady(Inbox inbox) {
        var _ = inbox.ready().thenRun(() -> call.request(1));
    }

    /** Runs an action once the query has started on this host. Its failure is the query's, not the stream's. */
    private void withInbox(Consumer<Inbox> action) {
        int sender = requireNonNull(header, "the stream has no header").getSourceFragment();
        var _ = reached.thenAccept(destination -> {
            try {
                action.accept(requireNonNull(destination.inboxes().get(sender)));
            } catch (RuntimeException | Error e) {
                destination.onFailure().accept(e);
                close(Status.OK);
            }
        });
    }

    /** Returns whether the stream was still open. */
    private boolean close(Status status) {
        boolean wasOpen = closed.compareAndSet(false, true);
        if (wasOpen) {
            call.close(status, new Metadata());
        }
        return wasOpen;
    }
}
