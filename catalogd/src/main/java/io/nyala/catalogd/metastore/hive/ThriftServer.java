package io.nyala.catalogd.metastore.hive;

import java.net.URI;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.BlockingDeque;
import java.util.concurrent.LinkedBlockingDeque;
import org.apache.hadoop.hive.metastore.api.ThriftHiveMetastore.Client;
import org.apache.thrift.TApplicationException;
import org.apache.thrift.TConfiguration;
import org.apache.thrift.TException;
import org.apache.thrift.protocol.TBinaryProtocol;
import org.apache.thrift.transport.TSocket;
import org.apache.thrift.transport.TTransport;
import org.apache.thrift.transport.TTransportException;

/** One address of a metastore, and the idle connections to it. */
final class ThriftServer {
    private static final int MAX_IDLE_CONNECTIONS = 16;
    /** A firewall drops a quiet connection without a word, and a call on it would wait for its whole timeout. */
    private static final Duration MAX_IDLE_TIME = Duration.ofMinutes(1);

    private static final int GREETING_MILLIS = 5_000;

    private record Idle(Client client, long sinceNanos) {}

    private final URI address;
    private final int timeoutMillis;
    private final Optional<MetastoreLogin> login;
    private final BlockingDeque<Idle> idle = new LinkedBlockingDeque<>(MAX_IDLE_CONNECTIONS);

    ThriftServer(URI address, Duration timeout, Optional<MetastoreLogin> login) {
        this.login = login;
        this.address = address;
        this.timeoutMillis = Math.clamp(timeout.toMillis(), 1, Integer.MAX_VALUE);
    }

    URI address() {
        return address;
    }

    /** @param greet whether the server must first answer a trivial call: a frozen process still accepts connections */
    Client connect(boolean greet) throws TException {
        // Thrift's default refuses a reply of 100 MB, which the names of a large table's partitions can reach.
        TConfiguration unlimited =
                new TConfiguration(Integer.MAX_VALUE, Integer.MAX_VALUE, TConfiguration.DEFAULT_RECURSION_DEPTH);
        TSocket socket = new TSocket(unlimited, address.getHost(), address.getPort(), timeoutMillis, GREETING_MILLIS);
        try {
            socket.open();
        } catch (TTransportException e) {
            // Without its cause: a host that never accepts is out of reach, not slow.
            throw new TTransportException(TTransportException.NOT_OPEN, ThriftErrors.reason(e));
        }
        socket.setSocketTimeout(Math.min(timeoutMillis, GREETING_MILLIS));
        TTransport transport = login.isPresent() ? login.get().negotiate(socket, address.getHost()) : socket;
        // A lenient reader would take the first bytes of another protocol for a length, and allocate that much.
        Client client =
                new FallbackClient(new TBinaryProtocol(transport, /* strictRead= */ true, /* strictWrite= */ true));
        if (greet) {
            greet(client);
        }
        socket.setSocketTimeout(timeoutMillis);
        return client;
    }

    private static void greet(Client client) throws TException {
        try {
            client.getStatus();
        } catch (TApplicationException _) {
            // A refusal is an answer too.
        } catch (TException e) {
            disconnect(client);
            throw e;
        }
    }

    Optional<Client> takeIdle() {
        for (Idle newest = idle.pollFirst(); newest != null; newest = idle.pollFirst()) {
            if (System.nanoTime() - newest.sinceNanos() < MAX_IDLE_TIME.toNanos()) {
                return Optional.of(newest.client());
            }
            disconnect(newest.client());
        }
        return Optional.empty();
    }

    void giveBack(Client client) {
        if (!idle.offerFirst(new Idle(client, System.nanoTime()))) {
            disconnect(client);
        }
    }

    void closeIdle() {
        for (Idle one = idle.poll(); one != null; one = idle.poll()) {
            disconnect(one.client());
        }
    }

    static void disconnect(Client client) {
        client.getInputProtocol().getTransport().close();
    }
}
