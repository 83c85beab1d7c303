package io.nyala.daemon.thrift;

import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.time.Duration;
import java.util.Comparator;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.locks.LockSupport;
import org.apache.thrift.TException;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Accepts clients' connections, and gives each a thread. */
public final class ThriftListener implements AutoCloseable {
    private static final Logger log = LoggerFactory.getLogger(ThriftListener.class);
    private static final int BACKLOG = 1024;
    private static final Duration PAUSE_AFTER_FAILURE = Duration.ofMillis(100);

    /** Serves one client's requests in turn. The connection is closed when it returns. */
    public interface Conversation {
        void hold(ClientTransport client) throws IOException, TException;
    }

    private final String name;
    private final int maxConnections;
    private final Conversation conversation;
    private final ServerSocket listener;
    private final Set<ClientTransport> clients = ConcurrentHashMap.newKeySet();

    /** @param maxConnections beyond which a new one displaces the one that has been quiet for longest */
    public ThriftListener(String name, InetSocketAddress address, int maxConnections, Conversation conversation)
            throws IOException {
        this.name = name;
        this.maxConnections = maxConnections;
        this.conversation = conversation;
        listener = new ServerSocket(address.getPort(), BACKLOG, address.getAddress());
        Thread.ofVirtual().name(name + "-accept").start(this::acceptAll);
    }

    public int port() {
        return listener.getLocalPort();
    }

    public int connections() {
        return clients.size();
    }

    private void acceptAll() {
        while (!listener.isClosed()) {
            try {
                admit(listener.accept());
            } catch (IOException | OutOfMemoryError e) {
                if (!listener.isClosed()) {
                    log.warn("Could not accept a client: {}", e.getMessage());
                    LockSupport.parkNanos(PAUSE_AFTER_FAILURE.toNanos());
                }
            }
        }
    }

    private void admit(Socket socket) throws IOException {
        if (clients.size() >= maxConnections && !closeQuietest()) {
            socket.close();
            throw new IOException("all " + maxConnections + " connections are waiting for answers");
        }
        ClientTransport client = new ClientTransport(socket);
        clients.add(client);
        Thread.ofVirtual().name(name + " " + socket.getRemoteSocketAddress()).start(() -> serve(client, socket));
    }

    private boolean closeQuietest() {
        long now = System.nanoTime();
        Optional<ClientTransport> quietest = clients.stream()
                .filter(client -> !client.isAnswering())
                .min(Comparator.comparingLong(client -> client.lastRequestNanos() - now));
        quietest.ifPresent(client -> {
            clients.remove(client);
            client.close();
        });
        return quietest.isPresent();
    }

    private void serve(ClientTransport client, Socket socket) {
        try (client) {
            client.greet();
            conversation.hold(client);
        } catch (IOException | TException | StackOverflowError e) {
            // Thrift recurses without a limit when it skips nested fields that it does not know.
            log.debug("The connection from {} has ended: {}", socket.getRemoteSocketAddress(), e.toString());
        } finally {
            clients.remove(client);
        }
    }

    @Override
    public void close() throws IOException {
        listener.close();
        clients.forEach(ClientTransport::close);
    }
}
