package io.nyala.emulator;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.Queue;
import java.util.Random;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Stands before an HTTP server on loopback, to count, delay, refuse and cut off its requests. It parses no bodies: a
 * request starts where a client sends a request line, which none does before it has had its last reply.
 */
public final class FaultyProxy implements AutoCloseable {
    private static final Pattern REQUEST_LINE = Pattern.compile("([A-Z]{3,6} /\\S*) HTTP/1\\.1\r\n");
    private static final int BUFFER_BYTES = 128 << 10;
    private static final int MAX_HEAD_BYTES = 4096;
    private static final int BACKLOG = 1024;

    /** What happens to one request. */
    public sealed interface Fate {
        Fate PASS = new Pass();

        record Pass() implements Fate {}

        /** The server never sees it. */
        record Refuse(int status, String body) implements Fate {}

        /** The server carries it out, and the reply breaks off after so many bytes, or sooner. */
        record Cut(int bytes) implements Fate {}
    }

    private final int target;
    private final ServerSocket listener;
    private final Queue<String> requests = new ConcurrentLinkedQueue<>();
    private final LongAdder faults = new LongAdder();
    private volatile Duration delay = Duration.ZERO;
    private volatile Function<String, Fate> fates = _ -> Fate.PASS;

    public FaultyProxy(int target) throws IOException {
        this(new ServerSocket(0, BACKLOG, InetAddress.getLoopbackAddress()), target);
    }

    /** @param listener on loopback, perhaps with TLS */
    public FaultyProxy(ServerSocket listener, int target) {
        this.listener = listener;
        this.target = target;
        Thread.ofVirtual().start(this::accept);
    }

    public int port() {
        return listener.getLocalPort();
    }

    public void delayEach(Duration added) {
        delay = added;
    }

    /** @param decision is given the method and the target, as in {@code GET /bucket/key?query} */
    public void decide(Function<String, Fate> decision) {
        fates = decision;
    }

    /** From now on, this share of the requests is answered 503 or cut off. */
    public void breakShare(double share, long seed) {
        Random random = new Random(seed);
        decide(_ -> random.nextDouble() >= share
                ? Fate.PASS
                : random.nextBoolean() ? new Fate.Refuse(503, "") : new Fate.Cut(1 << random.nextInt(18)));
    }

    /** Those since the last call. */
    public List<String> takeRequests() {
        return Stream.generate(requests::poll).takeWhile(Objects::nonNull).toList();
    }

    /** How many requests it has refused or cut off. */
    public long faults() {
        return faults.sum();
    }

    private void accept() {
        try {
            while (true) {
                Socket client = listener.accept();
                Thread.ofVirtual().start(new Link(client)::forwardRequests);
            }
        } catch (IOException _) {
            // It has been closed.
        }
    }

    private final class Link {
        private final Socket client;
        private volatile Fate fate = Fate.PASS;

        Link(Socket client) {
            this.client = client;
        }

        void forwardRequests() {
            try (client;
                    Socket server = new Socket(InetAddress.getLoopbackAddress(), target)) {
                client.setTcpNoDelay(true);
                server.setTcpNoDelay(true);
                Thread.ofVirtual().start(() -> forwardReplies(server));
                InputStream in = client.getInputStream();
                byte[] buffer = new byte[BUFFER_BYTES / 8];
                for (int count = in.read(buffer); count > 0; count = in.read(buffer)) {
                    Matcher line =
                            REQUEST_LINE.matcher(new String(buffer, 0, Math.min(count, MAX_HEAD_BYTES), ISO_8859_1));
                    if (line.lookingAt() && !admits(line.group(1))) {
                        // Closing at once, with a body unread, would reset the connection before the refusal is read.
                        in.transferTo(OutputStream.nullOutputStream());
                        return;
                    }
                    server.getOutputStream().write(buffer, 0, count);
                }
            } catch (IOException | InterruptedException _) {
                // Either side may hang up at any time.
            }
        }

        private boolean admits(String request) throws IOException, InterruptedException {
            requests.add(request);
            Thread.sleep(delay);
            fate = fates.apply(request);
            if (!(fate instanceof Fate.Refuse(int status, String body))) {
                return true;
            }
            faults.increment();
            String reply = "HTTP/1.1 %d Refused\r\nConnection: close\r\nContent-Length: %d\r\n\r\n%s"
                    .formatted(status, body.length(), request.startsWith("HEAD ") ? "" : body);
            client.getOutputStream().write(reply.getBytes(ISO_8859_1));
            return false;
        }

        private void forwardReplies(Socket server) {
            try (client) {
                InputStream in = server.getInputStream();
                byte[] buffer = new byte[BUFFER_BYTES];
                for (int count = in.read(buffer); count > 0; count = in.read(buffer)) {
                    if (fate instanceof Fate.Cut(int bytes)) {
                        faults.increment();
                        client.getOutputStream().write(buffer, 0, Math.min(bytes, count - 1));
                        return;
                    }
                    client.getOutputStream().write(buffer, 0, count);
                }
            } catch (IOException _) {
                // Either side may hang up at any time.
            }
        }
    }

    @Override
    public void close() {
        try {
            listener.close();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
