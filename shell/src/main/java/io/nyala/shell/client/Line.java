package io.nyala.shell.client;

import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.InetSocketAddress;
import java.net.Proxy;
import java.net.Socket;
import java.time.Duration;

/** A connected socket, with TLS if the route asks for it. */
final class Line implements AutoCloseable {
    private static final int BUFFER_BYTES = 64 << 10;

    private final Socket plain;
    private final InputStream in;
    private final OutputStream out;

    private Line(Socket plain, Socket outer) throws IOException {
        this.plain = plain;
        in = new BufferedInputStream(outer.getInputStream(), BUFFER_BYTES);
        out = new BufferedOutputStream(outer.getOutputStream(), BUFFER_BYTES);
    }

    static Line open(Route route) throws IOException {
        Endpoint endpoint = route.endpoint();
        Socket socket = new Socket(Proxy.NO_PROXY);
        try {
            socket.setTcpNoDelay(true);
            socket.setKeepAlive(true);
            socket.setSoTimeout(millis(route.connectTimeout()));
            socket.connect(new InetSocketAddress(endpoint.host(), endpoint.port()), millis(route.connectTimeout()));
            return new Line(socket, route.tls().isPresent() ? route.tls().get().secure(socket, endpoint) : socket);
        } catch (IOException e) {
            socket.close();
            throw e;
        }
    }

    InputStream in() {
        return in;
    }

    OutputStream out() {
        return out;
    }

    void setTimeout(Duration timeout) throws IOException {
        plain.setSoTimeout(millis(timeout));
    }

    private static int millis(Duration timeout) {
        return Math.clamp(timeout.toMillis(), 0, Integer.MAX_VALUE);
    }

    /** Says no goodbye in TLS, for which a frozen server could make it wait. */
    @Override
    public void close() {
        try {
            plain.close();
        } catch (IOException _) {
            // It is closed all the same.
        }
    }
}
