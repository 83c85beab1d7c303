package io.nyala.daemon.thrift;

import io.nyala.daemon.net.Acceptor;
import io.nyala.daemon.net.Capacity;
import io.nyala.daemon.security.PortSecurity;
import java.io.IOException;
import java.net.InetSocketAddress;
import org.apache.thrift.TException;

/** Accepts clients' connections, has them log in, and gives each a thread. */
public final class ThriftListener implements AutoCloseable {
    /** Serves one client's requests in turn. The connection is closed when it returns. */
    public interface Conversation {
        void hold(ClientTransport client) throws IOException, TException;
    }

    private final Acceptor acceptor;

    /** @param maxConnections beyond which a new client displaces the one that has been quiet for longest */
    public ThriftListener(
            String name,
            InetSocketAddress address,
            PortSecurity security,
            int maxConnections,
            Conversation conversation)
            throws IOException {
        acceptor = new Acceptor(name, address, security.tls(), Capacity.of(maxConnections), connection -> {
            try {
                conversation.hold(
                        new ClientTransport(connection, Greeting.receive(connection, security.authenticator())));
            } catch (TException | StackOverflowError e) {
                // Thrift recurses without a limit when it skips nested fields that it does not know.
                throw new IOException(e);
            }
        });
    }

    public int port() {
        return acceptor.port();
    }

    public int connections() {
        return acceptor.connections();
    }

    @Override
    public void close() throws IOException {
        acceptor.close();
    }
}
