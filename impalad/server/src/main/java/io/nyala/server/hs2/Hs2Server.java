package io.nyala.server.hs2;

import io.nyala.server.statement.Statements;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.time.Duration;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.locks.LockSupport;
import org.apache.hive.service.rpc.thrift.TCLIService;
import org.apache.thrift.TException;
import org.apache.thrift.TProcessor;
import org.apache.thrift.protocol.TBinaryProtocol;
import org.apache.thrift.protocol.TProtocol;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Accepts clients' connections, and serves each one's requests in turn. */
public final class Hs2Server implements AutoCloseable {
    private static final Logger log = LoggerFactory.getLogger(Hs2Server.class);
    private static final int BACKLOG = 1024;
    /** No request has a list or a map anywhere near this long. */
    private static final long MAX_CONTAINER_LENGTH = 100_000;

    private static final Duration PAUSE_AFTER_FAILURE = Duration.ofMillis(100);

    private final ServerSocket listener;
    private final Sessions sessions;
    private final Statements statements;
    private final Set<Socket> sockets = ConcurrentHashMap.newKeySet();

    public Hs2Server(InetSocketAddress address, Sessions sessions, Statements statements) throws IOException {
        this.sessions = sessions;
        this.statements = statements;
        listener = new ServerSocket(address.getPort(), BACKLOG, address.getAddress());
        Thread.ofVirtual().name("hs2-accept").start(this::acceptAll);
    }

    public int port() {
        return listener.getLocalPort();
    }

    private void acceptAll() {
        while (!listener.isClosed()) {
            try {
                Socket socket = listener.accept();
                sockets.add(socket);
                Thread.ofVirtual()
                        .name("hs2 " + socket.getRemoteSocketAddress())
                        .start(() -> serve(socket));
            } catch (IOException | OutOfMemoryError e) {
                if (!listener.isClosed()) {
                    log.warn("Could not accept a client: {}", e.getMessage());
                    LockSupport.parkNanos(PAUSE_AFTER_FAILURE.toNanos());
                }
            }
        }
    }

    private void serve(Socket socket) {
        try (socket) {
            serve(ClientTransport.accept(socket));
        } catch (IOException | TException | StackOverflowError e) {
            // Thrift recurses without a limit when it skips nested fields that it does not know.
            log.debug("The connection from {} has ended: {}", socket.getRemoteSocketAddress(), e.toString());
        } finally {
            sockets.remove(socket);
        }
    }

    private void serve(ClientTransport transport) throws IOException, TException {
        TProtocol protocol = new TBinaryProtocol(transport, ClientTransport.MAX_REQUEST_BYTES, MAX_CONTAINER_LENGTH);
        try (Hs2Service service = new Hs2Service(sessions, statements, transport)) {
            TProcessor processor = new TCLIService.Processor<>(service);
            while (transport.awaitRequest()) {
                processor.process(protocol, protocol);
            }
        }
    }

    @Override
    public void close() throws IOException {
        listener.close();
        for (Socket socket : sockets) {
            socket.close();
        }
    }
}
