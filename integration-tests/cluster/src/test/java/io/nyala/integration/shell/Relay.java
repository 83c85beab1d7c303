package io.nyala.integration.shell;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import io.nyala.shell.client.Endpoint;
import java.io.IOException;
import java.io.InputStream;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;

/** Passes connections on to a server, and makes faults in them. */
final class Relay implements AutoCloseable {
    private final ServerSocket listener = new ServerSocket(0, 50, InetAddress.getLoopbackAddress());
    private final List<Socket> sockets = new CopyOnWriteArrayList<>();
    private final List<String> requests = new CopyOnWriteArrayList<>();
    private final Endpoint server;
    private volatile String lastHeard = "no request has this";
    private volatile boolean isFrozen;

    Relay(Endpoint server) throws IOException {
        this.server = server;
        Thread.ofVirtual().start(this::accept);
    }

    Endpoint endpoint() {
        return new Endpoint("127.0.0.1", listener.getLocalPort());
    }

    /** The server gets a request with this text, and the client never hears of it. */
    void hangUpAt(String text) {
        lastHeard = text;
    }

    /** Requests are dropped from now on, and the connections stay. */
    void freeze(boolean isOn) {
        isFrozen = isOn;
    }

    long requestsWith(String text) {
        return requests.stream().filter(request -> request.contains(text)).count();
    }

    private void accept() {
        try {
            while (true) {
                Socket client = listener.accept();
                Socket upstream = new Socket(server.host(), server.port());
                sockets.addAll(List.of(client, upstream));
                Thread.ofVirtual().start(() -> forward(client, upstream));
                Thread.ofVirtual().start(() -> answer(upstream, client));
            }
        } catch (IOException _) {
            // It has been closed.
        }
    }

    private void forward(Socket client, Socket upstream) {
        byte[] buffer = new byte[1 << 16];
        try (client;
                upstream) {
            InputStream in = client.getInputStream();
            for (int count = in.read(buffer); count >= 0; count = in.read(buffer)) {
                String request = new String(buffer, 0, count, ISO_8859_1);
                requests.add(request);
                if (request.contains(lastHeard)) {
                    client.close();
                }
                if (!isFrozen) {
                    upstream.getOutputStream().write(buffer, 0, count);
                }
            }
        } catch (IOException _) {
            // One side has gone.
        }
    }

    private static void answer(Socket upstream, Socket client) {
        try (client) {
            upstream.getInputStream().transferTo(client.getOutputStream());
        } catch (IOException _) {
            // One side has gone.
        }
    }

    void hangUp() throws IOException {
        for (Socket socket : sockets) {
            socket.close();
        }
    }

    @Override
    public void close() throws IOException {
        listener.close();
        hangUp();
    }
}
