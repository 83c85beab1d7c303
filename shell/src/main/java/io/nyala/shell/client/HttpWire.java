package io.nyala.shell.client;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.apache.thrift.transport.TIOStreamTransport;
import org.apache.thrift.transport.TTransport;
import org.apache.thrift.transport.TTransportException;
import org.jspecify.annotations.Nullable;

/**
 * A POST for each call. The JDK's clients are not used: the old one silently sends a POST again, which would run a
 * statement twice, and the new one takes longer to start than all of the shell.
 */
final class HttpWire implements Wire {
    /** Servers and balancers close idle sockets unannounced, and a request sent on such a one has an unknown fate. */
    private static final Duration MAX_IDLE = Duration.ofSeconds(1);

    private static final int OK = 200;
    private static final int UNAUTHORIZED = 401;
    private static final Set<Integer> GATEWAY_TROUBLES = Set.of(502, 503, 504);
    private static final int MAX_EXPLANATION_CHARS = 300;

    private final Route route;
    private final Route.Http settings;
    private @Nullable Line line;
    private long lastUsedNanos = System.nanoTime();

    HttpWire(Line line, Route route, Route.Http settings) {
        this.line = line;
        this.route = route;
        this.settings = settings;
    }

    @Override
    public TTransport forCall(Duration timeout) throws TTransportException {
        return new Exchange(settings.socketTimeout().isZero() ? timeout : settings.socketTimeout());
    }

    private byte[] call(byte[] request, Duration timeout) throws IOException {
        boolean hasLogin = settings.cookies().haveLogin(route.tls().isPresent());
        HttpReply reply = post(request, hasLogin ? Optional.empty() : authorization(), timeout);
        if (hasLogin && reply.status() == UNAUTHORIZED) {
            // The cookie has expired, and the request was not looked at.
            settings.cookies().forgetLogin();
            close();
            reply = post(request, authorization(), timeout);
        }
        if (reply.status() == OK) {
            return reply.body();
        }
        throw GATEWAY_TROUBLES.contains(reply.status()) ? new IOException(explain(reply)) : new Denial(explain(reply));
    }

    private String explain(HttpReply reply) {
        String text = new String(reply.body(), UTF_8).strip();
        boolean isBrief = !text.isEmpty() && text.length() <= MAX_EXPLANATION_CHARS && !text.startsWith("<");
        boolean lacksCredentials = reply.status() == UNAUTHORIZED && route.credentials() instanceof Credentials.Name;
        return ("HTTP " + reply.status() + " " + reply.reason()).strip()
                + (isBrief ? ": " + text : "")
                + (lacksCredentials ? " (see -l and -k)" : "");
    }

    private Optional<String> authorization() throws Denial {
        return switch (route.credentials()) {
            case Credentials.Name _ -> Optional.empty();
            case Credentials.Password(String user, String password) ->
                Optional.of("Basic " + Base64.getEncoder().encodeToString((user + ":" + password).getBytes(UTF_8)));
            case Kerberos kerberos -> Optional.of(kerberos.authorization(route.endpoint()));
        };
    }

    private HttpReply post(byte[] body, Optional<String> authorization, Duration timeout) throws IOException {
        if (System.nanoTime() - lastUsedNanos > MAX_IDLE.toNanos()) {
            close();
        }
        Line open = line == null ? Line.open(route) : line;
        line = open;
        try {
            open.setTimeout(timeout);
            open.out().write(head(body.length, authorization).getBytes(ISO_8859_1));
            open.out().write(body);
            open.out().flush();
            HttpReply reply = HttpReply.read(open.in());
            reply.header("set-cookie").forEach(settings.cookies()::take);
            if (!reply.leavesOpen() || !settings.keepsAlive()) {
                close();
            }
            lastUsedNanos = System.nanoTime();
            return reply;
        } catch (IOException e) {
            close();
            throw e;
        }
    }

    private String head(int length, Optional<String> authorization) {
        List<String> lines = new ArrayList<>(List.of(
                "POST /" + settings.path() + " HTTP/1.1",
                "Host: " + route.endpoint(),
                "User-Agent: nyala-shell",
                "Accept: application/x-thrift",
                "Content-Type: application/x-thrift",
                "Content-Length: " + length));
        authorization.ifPresent(value -> lines.add("Authorization: " + value));
        String cookies = settings.cookies().header(route.tls().isPresent());
        if (!cookies.isEmpty()) {
            lines.add("Cookie: " + cookies);
        }
        return String.join("\r\n", lines) + "\r\n\r\n";
    }

    @Override
    public void close() {
        if (line != null) {
            line.close();
            line = null;
        }
    }

    /** Gathers a request, posts it when it is flushed, and then reads from the reply. */
    private final class Exchange extends TIOStreamTransport {
        private final ByteArrayOutputStream request = new ByteArrayOutputStream();
        private final Duration timeout;

        Exchange(Duration timeout) throws TTransportException {
            super(LIMITS);
            this.timeout = timeout;
            outputStream_ = request;
        }

        @Override
        public void flush() throws TTransportException {
            try {
                inputStream_ = new ByteArrayInputStream(call(request.toByteArray(), timeout));
            } catch (IOException e) {
                throw new TTransportException(e);
            }
        }
    }
}
