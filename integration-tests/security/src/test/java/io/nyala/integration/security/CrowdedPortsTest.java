package io.nyala.integration.security;

import static org.assertj.core.api.Assertions.assertThat;

import io.nyala.testing.cluster.HiveJdbc;
import java.net.InetAddress;
import java.net.Socket;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Garbage, silence and half-sent handshakes on every port of the secured cluster. */
@Timeout(300)
class CrowdedPortsTest {
    /** More than any port keeps of connections that have not logged in. */
    private static final int CROWD = 1200;

    private static final byte[] HALF_A_HANDSHAKE = {0x16, 3, 1, 0x3f, 0, 1};

    private final SecuredCluster cluster = SecuredCluster.shared();

    @ParameterizedTest
    @CsvSource({"impalad-0,hs2_port", "impalad-0,hs2_http_port", "statestored,webserver_port", "impalad-0,krpc_port"})
    void aCrowdDisplacesOnlyItself(String daemon, String flag) throws Exception {
        crowd(daemon, flag);
    }

    @Tag("slow")
    @ParameterizedTest
    @CsvSource({
        "impalad-0,webserver_port",
        "catalogd,hms_port",
        "catalogd,catalog_service_port",
        "statestored,state_store_port"
    })
    void andSoOnTheOtherPorts(String daemon, String flag) throws Exception {
        crowd(daemon, flag);
    }

    private void crowd(String daemon, String flag) throws Exception {
        int port = cluster.port(daemon, flag);
        Random random = new Random(1);
        List<Socket> crowd = new ArrayList<>();
        try (Connection earlier = cluster.connect("alice")) {
            for (int i = 0; i < CROWD; i++) {
                crowd.add(new Socket(InetAddress.getLoopbackAddress(), port));
                if (i % 100 == 99) {
                    byte[] garbage = new byte[200];
                    random.nextBytes(garbage);
                    crowd.getLast().getOutputStream().write(garbage);
                } else if (i % 4 == 1) {
                    crowd.getLast().getOutputStream().write(HALF_A_HANDSHAKE);
                }
            }

            // Well before any time limit would close it.
            crowd.getFirst().setSoTimeout(9_000);
            assertThat(crowd.getFirst().getInputStream().readAllBytes()).hasSizeLessThan(100);
            assertServes(earlier);
            for (boolean overHttp : List.of(false, true)) {
                try (Connection later = HiveJdbc.connect(
                        cluster.jdbcUrl(0, overHttp) + ";user=bob;password=" + Directory.passwordOf("bob"))) {
                    assertServes(later);
                }
            }
            assertThat(cluster.send(cluster.page(daemon, "/healthz")).body()).isEqualTo("OK");
        } finally {
            for (Socket socket : crowd) {
                socket.close();
            }
        }
    }

    private static void assertServes(Connection connection) throws SQLException {
        try (Statement statement = connection.createStatement()) {
            assertThat(statement.executeQuery("show databases").next()).isTrue();
        }
    }
}
