package io.nyala.integration.security;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import io.nyala.testing.cluster.Jdbc;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.sql.Connection;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.arrow.flight.CallOption;
import org.apache.arrow.flight.CancelFlightInfoRequest;
import org.apache.arrow.flight.FlightCallHeaders;
import org.apache.arrow.flight.FlightClient;
import org.apache.arrow.flight.FlightInfo;
import org.apache.arrow.flight.FlightRuntimeException;
import org.apache.arrow.flight.FlightStatusCode;
import org.apache.arrow.flight.FlightStream;
import org.apache.arrow.flight.HeaderCallOption;
import org.apache.arrow.flight.Location;
import org.apache.arrow.flight.sql.FlightSqlClient;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.memory.RootAllocator;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** Who gets into the port of Flight SQL, and what they may do there. */
@Timeout(value = 120, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class FlightLoginTest {
    private final SecuredCluster cluster = SecuredCluster.shared();
    private final BufferAllocator memory = new RootAllocator();
    private FlightClient plain;
    private FlightSqlClient sql;

    @BeforeEach
    void connect() throws IOException {
        try (InputStream authority =
                Files.newInputStream(cluster.realm().authority().certificate())) {
            plain = FlightClient.builder(memory, Location.forGrpcTls("localhost", port()))
                    .trustedCertificates(authority)
                    .build();
        }
        sql = new FlightSqlClient(plain);
    }

    @AfterEach
    void disconnect() throws InterruptedException {
        plain.close();
        memory.close();
    }

    private int port() throws IOException {
        return cluster.port("impalad-0", "flight_sql_port");
    }

    private static CallOption with(String authorization, String... doAs) {
        FlightCallHeaders headers = new FlightCallHeaders();
        headers.insert("authorization", authorization);
        Stream.of(doAs).forEach(user -> headers.insert("doas", user));
        return new HeaderCallOption(headers);
    }

    private String fetch(FlightInfo info, CallOption... options) throws Exception {
        try (FlightStream stream = sql.getStream(info.getEndpoints().getFirst().getTicket(), options)) {
            return stream.next()
                    ? stream.getRoot().contentToTSVString().lines().skip(1).collect(Collectors.joining("\n"))
                    : "";
        }
    }

    private String whoIs(CallOption... options) throws Exception {
        return fetch(sql.execute("select effective_user()", options), options);
    }

    private static void assertFails(FlightStatusCode code, ThrowingCallable call) {
        assertThatExceptionOfType(FlightRuntimeException.class)
                .isThrownBy(call)
                .satisfies(e -> assertThat(e.status().code()).isEqualTo(code));
    }

    @Test
    void missingAndWrongCredentialsAreRefused() throws Exception {
        assertFails(FlightStatusCode.UNAUTHENTICATED, () -> whoIs());
        assertFails(FlightStatusCode.UNAUTHENTICATED, () -> sql.getCatalogs());
        assertFails(FlightStatusCode.UNAUTHENTICATED, () -> plain.authenticateBasicToken("alice", "wrong"));
        for (String wrong : List.of(
                SecuredCluster.basic("alice", ""), SecuredCluster.basic("mallory"), "Bearer alice", "Negotiate AAAA")) {
            assertFails(FlightStatusCode.UNAUTHENTICATED, () -> whoIs(with(wrong)));
        }
        try (FlightClient inClear = FlightClient.builder(memory, Location.forGrpcInsecure("localhost", port()))
                .build()) {
            assertFails(
                    FlightStatusCode.UNAVAILABLE,
                    () -> new FlightSqlClient(inClear).getCatalogs(with(SecuredCluster.basic("alice"))));
        }
    }

    @Test
    void aPasswordATokenOrATicketIsTaken() throws Exception {
        assertThat(whoIs(with(SecuredCluster.basic("alice")))).isEqualTo("alice");
        assertThat(whoIs(plain.authenticateBasicToken("bob", Directory.passwordOf("bob"))
                        .orElseThrow()))
                .isEqualTo("bob");
        FlightInfo info = sql.execute("select effective_user()", with(ticketOf("carol")));
        assertThat(fetch(info, with(ticketOf("carol")))).isEqualTo("carol");
    }

    private String ticketOf(String user) throws Exception {
        return cluster.realm().kdc().negotiate(user, "HTTP/localhost");
    }

    @Test
    void onlyAProxyUserActsForAnother() throws Exception {
        assertThat(whoIs(with(SecuredCluster.basic("hue"), "alice"))).isEqualTo("alice");
        assertThat(whoIs(with(SecuredCluster.basic("hue"), "bob"))).isEqualTo("bob");
        assertFails(
                FlightStatusCode.UNAUTHENTICATED, () -> whoIs(with(SecuredCluster.basic("hue"), SecuredCluster.ADMIN)));
        assertFails(FlightStatusCode.UNAUTHENTICATED, () -> whoIs(with(SecuredCluster.basic("bob"), "alice")));
    }

    @Test
    void aTicketIsOfNoUseToAnotherUser() throws Exception {
        CallOption alice = with(SecuredCluster.basic("alice"));
        CallOption bob = with(SecuredCluster.basic("bob"));
        FlightInfo info = sql.execute("select 'of alice'", alice);

        assertFails(FlightStatusCode.NOT_FOUND, () -> fetch(info, bob));
        assertFails(FlightStatusCode.NOT_FOUND, () -> sql.cancelFlightInfo(new CancelFlightInfoRequest(info), bob));
        assertThat(fetch(info, alice)).isEqualTo("of alice");
    }

    @Test
    void privilegesHoldForQueriesUpdatesAndMetadata() throws Exception {
        try (Connection admin = cluster.connect(SecuredCluster.ADMIN)) {
            Jdbc.execute(
                    admin,
                    "create database flown",
                    "create table flown.t as select 1 shown, 2 hidden",
                    "grant select (shown) on table flown.t to user alice");
        }
        CallOption alice = with(SecuredCluster.basic("alice"));
        CallOption dave = with(SecuredCluster.basic("dave"));

        assertThat(fetch(sql.execute("select shown from flown.t", alice), alice))
                .isEqualTo("1");
        assertFails(FlightStatusCode.UNAUTHORIZED, () -> sql.execute("select hidden from flown.t", alice));
        assertFails(FlightStatusCode.UNAUTHORIZED, () -> sql.prepare("select * from flown.t", alice));
        assertFails(FlightStatusCode.UNAUTHORIZED, () -> sql.getExecuteSchema("describe flown.t", dave));
        assertFails(FlightStatusCode.UNAUTHORIZED, () -> sql.executeUpdate("drop table flown.t", alice));
        assertThat(fetch(sql.getTables(null, "flown", null, null, false, alice), alice))
                .contains("flown");
        assertThat(fetch(sql.getTables(null, "flown", null, null, false, dave), dave))
                .isEmpty();
    }
}
