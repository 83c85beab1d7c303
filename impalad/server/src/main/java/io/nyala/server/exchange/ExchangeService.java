package io.nyala.server.exchange;

import io.grpc.BindableService;
import io.grpc.ServerCall;
import io.grpc.ServerServiceDefinition;
import io.nyala.exec.exchange.Inbox;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;

/** Brings each incoming stream together with its query's inbox, whichever of the two comes first. */
public final class ExchangeService implements BindableService {
    /**
     * Where a query's rows go on this host.
     *
     * @param inboxes by the id of the fragment that sends to each
     * @param onFailure told if a batch cannot be taken in, as when the query is over its memory limit
     */
    public record Destination(Map<Integer, Inbox> inboxes, Consumer<Throwable> onFailure) {}

    private final Map<String, Destination> destinations = new HashMap<>();
    private final Map<String, Set<IncomingStream>> earlyStreams = new HashMap<>();

    @Override
    public ServerServiceDefinition bindService() {
        return ServerServiceDefinition.builder(ExchangeMethod.SERVICE)
                .addMethod(ExchangeMethod.TRANSMIT, (call, _) -> accept(call))
                .build();
    }

    public void register(String executionId, Destination destination) {
        Set<IncomingStream> early;
        synchronized (this) {
            destinations.put(executionId, destination);
            early = earlyStreams.remove(executionId);
        }
        if (early != null) {
            early.forEach(stream -> stream.reach(destination));
        }
    }

    public synchronized void unregister(String executionId) {
        destinations.remove(executionId);
    }

    /** How many queries have inboxes here, or streams that wait for them. */
    public synchronized int queryCount() {
        return destinations.size() + earlyStreams.size();
    }

    /** A stream that comes too late waits like an early one, until its sender is stopped too. */
    synchronized void connect(String executionId, IncomingStream stream) {
        Destination destination = destinations.get(executionId);
        if (destination == null) {
            earlyStreams.computeIfAbsent(executionId, _ -> new HashSet<>()).add(stream);
        } else {
            stream.reach(destination);
        }
    }

    synchronized void stopWaiting(String executionId, IncomingStream stream) {
        Set<IncomingStream> early = earlyStreams.get(executionId);
        if (early != null && early.remove(stream) && early.isEmpty()) {
            earlyStreams.remove(executionId);
        }
    }

    private ServerCall.Listener<byte[]> accept(ServerCall<byte[], byte[]> call) {
        call.request(1);
        return new IncomingStream(call, this);
    }
}
