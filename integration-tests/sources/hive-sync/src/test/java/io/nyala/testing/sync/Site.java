package io.nyala.testing.sync;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.nyala.deploy.minicluster.ClusterOptions;
import io.nyala.emulator.Moto;
import io.nyala.testing.cluster.Jdbc;
import io.nyala.testing.cluster.SiteSettings;
import io.nyala.testing.cluster.TestCluster;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.BindException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.thrift.transport.TSocket;
import org.apache.thrift.transport.TTransportException;

/**
 * A cluster whose catalogd serves the metastore's API, for all tests of this JVM. It neither polls nor reads events, so
 * it learns of a change only by making it.
 */
enum Site {
    HIVE,
    GLUE;

    private static final Map<String, String> DUMMY_ACCOUNT = Map.of(
            "AWS_ACCESS_KEY_ID", "dummy",
            "AWS_SECRET_ACCESS_KEY", "dummy",
            "AWS_REGION", "us-east-1",
            "AWS_EC2_METADATA_DISABLED", "true",
            "AWS_CONFIG_FILE", "/dev/null",
            "AWS_SHARED_CREDENTIALS_FILE", "/dev/null");

    private record Running(TestCluster cluster, int port) {}

    private static final Map<Site, Running> RUNNING = new ConcurrentHashMap<>();

    private Running running() {
        return RUNNING.computeIfAbsent(this, Site::start);
    }

    private Running start() {
        try {
            List<String> flags = new ArrayList<>(List.of(
                    "--start_hms_server",
                    "--hms_event_polling_interval_s=0",
                    "--metastore_poll_interval_ms=3600000",
                    "--max_metadata_staleness_s=3600"));
            if (this == GLUE) {
                Moto glue = new Moto(Path.of("target"));
                flags.addAll(List.of("--metastore=glue", "--glue_region=us-east-1", "--glue_endpoint=" + glue.uri()));
            }
            int port = freePort();
            flags.add("--hms_port=" + port);
            return new Running(
                    TestCluster.start(
                            "sync-" + name().toLowerCase(Locale.ROOT),
                            1,
                            options -> withFlags(options, flags),
                            SiteSettings.NO_CLOUD,
                            DUMMY_ACCOUNT),
                    port);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static ClusterOptions withFlags(ClusterOptions options, List<String> flags) {
        ClusterOptions result = options;
        for (String flag : flags) {
            result = result.withFlag("catalogd", flag);
        }
        return result;
    }

    /** Below those that outgoing connections get, of which a starting cluster makes many. */
    static int freePort() throws IOException {
        for (int port = 15_000 + (int) (ProcessHandle.current().pid() % 4000); ; port++) {
            try (ServerSocket socket = new ServerSocket(port, 1, InetAddress.getLoopbackAddress())) {
                return socket.getLocalPort();
            } catch (BindException _) {
                // The next may be free.
            }
        }
    }

    TestCluster cluster() {
        return running().cluster();
    }

    String metastoreUri() {
        return "thrift://127.0.0.1:" + running().port();
    }

    /** As Hive's default, with SASL. */
    String jdbcUrl() throws IOException {
        return "jdbc:hive2://" + cluster().endpoint(0);
    }

    MetastoreConnection connect() throws TTransportException {
        TSocket socket = new TSocket("127.0.0.1", running().port());
        socket.open();
        return new MetastoreConnection(socket);
    }

    List<String> rows(String sql) throws IOException, SQLException {
        try (Connection session = cluster().connect()) {
            return Jdbc.rows(session, sql);
        }
    }

    void execute(String... statements) throws IOException, SQLException {
        try (Connection session = cluster().connect()) {
            Jdbc.execute(session, statements);
        }
    }

    /** A coordinator hears of a change through the statestore, a moment after its client does. */
    void awaitRows(String sql, String... expected) {
        await().pollInSameThread()
                .pollDelay(Duration.ZERO)
                .ignoreExceptionsInstanceOf(SQLException.class)
                .atMost(Duration.ofSeconds(20))
                .untilAsserted(
                        () -> assertThat(rows(sql)).as("%s: %s", this, sql).containsExactlyInAnyOrder(expected));
    }
}
