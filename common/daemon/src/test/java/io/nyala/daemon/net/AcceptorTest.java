package io.nyala.daemon.net;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.locks.LockSupport;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(60)
class AcceptorTest {
    private static final int ECHO = 1;
    private static final int HOARD = 2;
    private static final int LEAVE_SOON = 3;

    private final List<Socket> sockets = new ArrayList<>();
    private Acceptor acceptor;

    @BeforeEach
    void listen() throws IOException {
        InetSocketAddress anyPort = new InetSocketAddress(InetAddress.getLoopbackAddress(), 0);
        acceptor = new Acceptor("test", anyPort, Optional.empty(), new Capacity(2, 2), AcceptorTest::serve);
    }

    /** Answers each byte with 1, or with 0 if there is no memory for it. */
    private static void serve(Connection connection) throws IOException {
        Duration idleLimit = Connection.FOREVER;
        while (connection.awaitRequest(idleLimit) >= 0) {
            int request = connection.input().read();
            connection.promote();
            boolean fits = connection.reserve(request == HOARD ? RequestMemory.defaultBytes() * 2 / 3 : 1);
            connection.write(new byte[] {(byte) (fits ? 1 : 0)}, 0, 1);
            if (request == HOARD && fits) {
                var _ = connection.input().read();
            }
            idleLimit = request == LEAVE_SOON ? Duration.ofMillis(1) : idleLimit;
        }
    }

    @AfterEach
    void close() throws IOException {
        acceptor.close();
        for (Socket socket : sockets) {
            socket.close();
        }
    }

    @Test
    void newcomersDisplaceNoClient() throws IOException {
        Socket client = connect();
        assertThat(ask(client, ECHO)).isOne();
        for (int i = 0; i < 20; i++) {
            connect();
        }

        assertThat(ask(connect(), ECHO)).isOne();
        assertThat(acceptor.connections()).isLessThanOrEqualTo(4);
        assertThat(ask(client, ECHO)).isOne();
    }

    @Test
    void aStalledRequestLosesItsMemoryToAnother() throws IOException {
        Socket stalled = connect();
        Socket other = connect();
        assertThat(ask(stalled, HOARD)).isOne();
        assertThat(ask(other, ECHO)).isOne();

        while (ask(other, HOARD) == 0) {
            LockSupport.parkNanos(Duration.ofMillis(100).toNanos());
        }
        assertThat(stalled.getInputStream().read()).isEqualTo(-1);
    }

    @Test
    void whoeverKeepsThePortWaitingTooLongIsHungUpOn() throws IOException {
        Socket client = connect();

        assertThat(ask(client, LEAVE_SOON)).isOne();
        assertThat(client.getInputStream().read()).isEqualTo(-1);
    }

    private Socket connect() throws IOException {
        sockets.add(new Socket(InetAddress.getLoopbackAddress(), acceptor.port()));
        return sockets.getLast();
    }

    private static int ask(Socket socket, int request) throws IOException {
        socket.getOutputStream().write(request);
        return socket.getInputStream().read();
    }
}
