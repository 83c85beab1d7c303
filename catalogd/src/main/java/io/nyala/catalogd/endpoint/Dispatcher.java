package io.nyala.catalogd.endpoint;

import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.MeterRegistry;
import io.nyala.catalogd.pair.Role;
import io.nyala.daemon.thrift.ClientTransport;
import io.nyala.daemon.thrift.ThriftListener;
import java.io.IOException;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Function;
import org.apache.thrift.TApplicationException;
import org.apache.thrift.TException;
import org.apache.thrift.protocol.TMessage;
import org.apache.thrift.protocol.TMessageType;
import org.apache.thrift.protocol.TProtocol;
import org.apache.thrift.protocol.TProtocolException;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Reads each request of a connection, has its call carried out, and sends the reply. */
final class Dispatcher implements ThriftListener.Conversation {
    private static final Logger log = LoggerFactory.getLogger(Dispatcher.class);
    /** The caches may take half. */
    private static final int REQUESTS_HEAP_PERCENT = 20;

    private final Calls calls;
    private final Function<String, Caller> callers;
    private final Role role;
    private final Counter answered;
    private final Slots slots = new Slots();
    private final AtomicLong freeBytes = new AtomicLong(Runtime.getRuntime().maxMemory() / 100 * REQUESTS_HEAP_PERCENT);

    Dispatcher(Calls calls, Function<String, Caller> callers, Role role, MeterRegistry metrics) {
        this.callers = callers;
        this.calls = calls;
        this.role = role;
        answered = metrics.counter("catalog.hms.calls");
    }

    @Override
    public void hold(ClientTransport client) throws IOException, TException {
        while (client.awaitRequest()) {
            try (MeteredProtocol protocol = new MeteredProtocol(client, freeBytes)) {
                serve(client, protocol);
            }
        }
    }

    private void serve(ClientTransport client, TProtocol protocol) throws TException {
        TMessage request = protocol.readMessageBegin();
        Calls.Work work;
        try {
            work = calls.read(request.name, protocol);
        } catch (TProtocolException e) {
            log.warn("Refusing a request of a metastore client: {}", e.getMessage());
            send(protocol, request, Reply.refusal(TApplicationException.PROTOCOL_ERROR, e.getMessage()));
            throw e;
        }
        // Old clients send shutdown as they close, and read no reply.
        if (request.type == TMessageType.ONEWAY || request.name.equals("shutdown")) {
            return;
        }

        Caller caller = callers.apply(client.identity().user());
        Reply reply = role.isActive() ? slots.run(request.name, () -> caller.run(work)) : Reply.standingBy();
        answered.increment();
        send(protocol, request, reply);
    }

    private static void send(TProtocol protocol, TMessage request, Reply reply) throws TException {
        protocol.writeMessageBegin(new TMessage(request.name, reply.messageType(), request.seqid));
        reply.body().writeTo(protocol);
        protocol.writeMessageEnd();
        protocol.getTransport().flush();
    }
}
