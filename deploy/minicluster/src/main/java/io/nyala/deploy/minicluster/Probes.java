package io.nyala.deploy.minicluster;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.nyala.shell.client.ClientException;
import io.nyala.shell.client.Session;
import java.io.IOException;
import java.io.InputStream;
import java.net.InetSocketAddress;
import java.net.Proxy;
import java.net.Socket;
import java.net.URLConnection;
import java.util.Optional;
import javax.net.ssl.HttpsURLConnection;

/** Asks nodes whether they are ready. Each probe returns what is still amiss, or nothing. */
final class Probes {
    private static final int TIMEOUT_MILLIS = 5000;
    private static final String HDFS_READY = "HDFS is ready";
    private static final String LIVE_EXECUTORS = "cluster_executors";

    private Probes() {}

    /** Whether the node serves at all. */
    static Optional<String> health(Node node, NodeProcess process) {
        try {
            return switch (node.program()) {
                case HDFS -> process.output().contains(HDFS_READY) ? Optional.empty() : Optional.of("still starting");
                case METASTORE -> {
                    try (Socket socket = new Socket()) {
                        socket.connect(
                                new InetSocketAddress(
                                        node.host(), node.endpoint().port()),
                                TIMEOUT_MILLIS);
                    }
                    yield Optional.empty();
                }
                case STATESTORED, CATALOGD, IMPALAD ->
                    Optional.of(get(node, "/healthz").strip()).filter(answer -> !answer.equals("OK"));
            };
        } catch (IOException e) {
            return Optional.of(e.toString());
        }
    }

    /**
     * Whether a coordinator knows all the executors and reaches the metastore through catalogd. The minicluster has
     * nobody's credentials, so of a secured one it can know only that every node is healthy.
     */
    static Optional<String> queries(Node coordinator, long executors) {
        if (coordinator.asksForCredentials()) {
            return Optional.empty();
        }
        try {
            long known = (long) Metrics.of(coordinator).value(LIVE_EXECUTORS).orElse(0);
            if (known < executors) {
                return Optional.of("it knows " + known + " of " + executors + " executors");
            }
            if (coordinator.encryptsForClients()) {
                return Optional.empty();
            }
            try (Session session = Session.open(coordinator.endpoint())) {
                session.execute("SHOW DATABASES");
            }
            return Optional.empty();
        } catch (IOException | ClientException e) {
            return Optional.of(String.valueOf(e.getMessage()));
        }
    }

    static String get(Node daemon, String path) throws IOException {
        URLConnection connection = daemon.page(path).toURL().openConnection(Proxy.NO_PROXY);
        if (connection instanceof HttpsURLConnection secure) {
            PinnedCertificate.apply(daemon.webCertificate().orElseThrow(), secure);
        }
        connection.setConnectTimeout(TIMEOUT_MILLIS);
        connection.setReadTimeout(TIMEOUT_MILLIS);
        try (InputStream body = connection.getInputStream()) {
            return new String(body.readAllBytes(), UTF_8);
        }
    }
}
