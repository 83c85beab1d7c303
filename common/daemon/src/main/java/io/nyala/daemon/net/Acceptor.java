package io.nyala.daemon.net;

import io.nyala.daemon.tls.Tls;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.locks.LockSupport;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Accepts a port's connections, gives each a virtual thread, and hangs up on those that keep it waiting. */
public final class Acceptor implements AutoCloseable {
    private static final Logger log = LoggerFactory.getLogger(Acceptor.class);
    private static final int BACKLOG = 1024;
    private static final Duration PAUSE_AFTER_FAILURE = Duration.ofMillis(100);
    private static final Duration WATCH_INTERVAL = Duration.ofSeconds(1);

    /** Serves one connection, which is closed when it returns. */
    public interface Service {
        void serve(Connection connection) throws IOException;
    }

    private final String name;
    private final Optional<Tls> tls;
    private final Service service;
    private final Roster<Connection> roster;
    private final RequestMemory memory;
    private final ServerSocket listener;

    public Acceptor(String name, InetSocketAddress address, Optional<Tls> tls, Capacity capacity, Service service)
            throws IOException {
        this.name = name;
        this.tls = tls;
        this.service = service;
        roster = new Roster<>(capacity);
        memory = new RequestMemory(RequestMemory.defaultBytes());
        listener = new ServerSocket(address.getPort(), BACKLOG, address.getAddress());
        Thread.ofVirtual().name(name + "-accept").start(this::acceptAll);
        Thread.ofVirtual().name(name + "-watch").start(this::watchAll);
    }

    public int port() {
        return listener.getLocalPort();
    }

    public int connections() {
        return roster.size();
    }

    private void acceptAll() {
        while (!listener.isClosed()) {
            try {
                Connection connection = new Connection(listener.accept(), roster, memory);
                roster.add(connection);
                Thread.ofVirtual().name(name + " " + connection.peer()).start(() -> serve(connection));
            } catch (IOException | OutOfMemoryError e) {
                if (!listener.isClosed()) {
                    log.warn("Could not accept a client: {}", e.getMessage());
                    LockSupport.parkNanos(PAUSE_AFTER_FAILURE.toNanos());
                }
            }
        }
        roster.members().forEach(Connection::abort);
    }

    private void serve(Connection connection) {
        try (connection) {
            connection.open(tls);
            service.serve(connection);
        } catch (IOException e) {
            log.debug("The connection from {} has ended: {}", connection.peer(), e.toString());
        }
    }

    /** A socket's own timeout would start anew with every byte of a trickle, and does not cover writes. */
    private void watchAll() {
        while (!listener.isClosed()) {
            LockSupport.parkNanos(WATCH_INTERVAL.toNanos());
            roster.members().stream().filter(Connection::isOverdue).forEach(Connection::abort);
        }
    }

    @Override
    public void close() throws IOException {
        listener.close();
        roster.members().forEach(Connection::abort);
    }
}
