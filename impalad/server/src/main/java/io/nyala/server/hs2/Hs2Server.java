package io.nyala.server.hs2;

import io.nyala.daemon.security.PortSecurity;
import io.nyala.daemon.thrift.ClientTransport;
import io.nyala.daemon.thrift.ThriftListener;
import io.nyala.server.statement.Statements;
import java.io.IOException;
import java.net.InetSocketAddress;
import org.apache.hive.service.rpc.thrift.TCLIService;
import org.apache.thrift.TException;
import org.apache.thrift.TProcessor;
import org.apache.thrift.protocol.TBinaryProtocol;
import org.apache.thrift.protocol.TProtocol;

/** Accepts clients' connections, and serves each one's requests in turn. */
public final class Hs2Server implements AutoCloseable {
    /** No request has a list or a map anywhere near this long. */
    private static final long MAX_CONTAINER_LENGTH = 100_000;

    private final ThriftListener listener;

    public Hs2Server(InetSocketAddress address, PortSecurity security, Sessions sessions, Statements statements)
            throws IOException {
        listener = new ThriftListener(
                "hs2", address, security, Integer.MAX_VALUE, client -> serve(client, sessions, statements));
    }

    public int port() {
        return listener.port();
    }

    private static void serve(ClientTransport client, Sessions sessions, Statements statements)
            throws IOException, TException {
        TProtocol protocol = new TBinaryProtocol(client, ClientTransport.MAX_REQUEST_BYTES, MAX_CONTAINER_LENGTH);
        try (Hs2Service service = new Hs2Service(sessions, statements, client)) {
            TProcessor processor = new TCLIService.Processor<>(service);
            while (client.awaitRequest()) {
                processor.process(protocol, protocol);
            }
        }
    }

    @Override
    public void close() throws IOException {
        listener.close();
    }
}
