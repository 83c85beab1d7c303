package io.nyala.integration.security;

import static io.nyala.integration.security.Directory.passwordOf;
import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import io.nyala.testing.cluster.HiveJdbc;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.hadoop.hive.metastore.api.ThriftHiveMetastore;
import org.apache.hive.service.rpc.thrift.TCLIService;
import org.apache.hive.service.rpc.thrift.TExecuteStatementReq;
import org.apache.hive.service.rpc.thrift.TFetchOrientation;
import org.apache.hive.service.rpc.thrift.TFetchResultsReq;
import org.apache.hive.service.rpc.thrift.TOpenSessionReq;
import org.apache.hive.service.rpc.thrift.TOperationHandle;
import org.apache.hive.service.rpc.thrift.TProtocolVersion;
import org.apache.hive.service.rpc.thrift.TRowSet;
import org.apache.hive.service.rpc.thrift.TSessionHandle;
import org.apache.thrift.TException;
import org.apache.thrift.protocol.TBinaryProtocol;
import org.apache.thrift.transport.TMemoryBuffer;
import org.apache.thrift.transport.TTransport;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Every port for clients and browsers, against missing, wrong and right credentials. */
@Timeout(300)
class LoginMatrixTest {
    private final SecuredCluster cluster = SecuredCluster.shared();

    private sealed interface Credentials {}

    private record Missing() implements Credentials {}

    private record Password(String user, String password) implements Credentials {}

    private record Ticket(String principal, String service) implements Credentials {}

    /** Makes one call, and throws if that is refused. */
    private interface Door {
        void enter(Credentials credentials) throws Exception;
    }

    private static final List<Credentials> ADMITTED = List.of(
            new Password("admin", passwordOf("admin")),
            new Ticket("admin", "impala"),
            new Ticket("admin/somehost", "impala"));

    /** With what the client is told. */
    private static final Map<Credentials, String> REFUSED = Map.of(
            new Missing(), "authentication is required",
            new Password("admin", "wrong"), "the user name or the password is wrong",
            new Password("admin", passwordOf("alice")), "the user name or the password is wrong",
            new Password("nobody", passwordOf("nobody")), "the user name or the password is wrong",
            new Password("admin", ""), "the password is empty",
            new Password("admin ", passwordOf("admin")), "characters that no name has",
            new Password("mallory", passwordOf("mallory")), "filters do not let in",
            new Ticket("mallory", "impala"), "filters do not let in",
            new Ticket("admin", "other"), "ticket is not accepted");

    @TestFactory
    Stream<DynamicTest> eachPortLetsInExactlyThoseItShould() throws IOException {
        cluster.realm().kdc().keytab("other/localhost");
        Map<String, Door> doors = new LinkedHashMap<>();
        doors.put("hs2", given -> {
            try (TTransport transport = open(cluster.thrift("impalad-0", "hs2_port"), given)) {
                openSession(new TCLIService.Client(new TBinaryProtocol(transport)));
            }
        });
        doors.put("metastore", given -> {
            try (TTransport transport = open(cluster.thrift("catalogd", "hms_port"), given)) {
                assertThat(new ThriftHiveMetastore.Client(new TBinaryProtocol(transport)).get_all_databases())
                        .contains("default");
            }
        });
        doors.put("hs2 over HTTP", given -> send(openSessionOverHttp(), given));
        for (String daemon : List.of("impalad-0", "catalogd", "statestored")) {
            doors.put("pages of " + daemon, given -> send(cluster.page(daemon, "/?json"), given));
        }
        return doors.entrySet().stream()
                .flatMap(door -> Stream.concat(
                        ADMITTED.stream()
                                .map(given -> dynamicTest(
                                        door.getKey() + " admits " + given,
                                        () -> door.getValue().enter(given))),
                        REFUSED.entrySet().stream()
                                .map(refused -> dynamicTest(
                                        door.getKey() + " refuses " + refused.getKey(),
                                        () -> assertThatThrownBy(
                                                        () -> door.getValue().enter(refused.getKey()))
                                                .hasMessageContaining(refused.getValue())))));
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void hivesDriverLogsInByPasswordAndActsAsOthersOnlyIfAllowed(boolean overHttp) throws Exception {
        String url = cluster.jdbcUrl(0, overHttp);
        String hue = url + ";user=hue;password=" + passwordOf("hue");

        assertThat(userAt(url + ";user=alice;password=" + passwordOf("alice"))).isEqualTo("alice");
        assertThat(userAt(hue + ";hive.server2.proxy.user=alice")).isEqualTo("alice");
        // The driver takes all up to a semicolon for the password.
        assertThat(userAt(hue + ";retries=1?impala.doas.user=bob")).isEqualTo("bob");
        assertThatThrownBy(() -> userAt(url + ";user=alice;password=wrong"))
                .hasMessageMatching("(?s).*(401|is wrong).*");
        assertThatThrownBy(() -> userAt(url)).hasMessageMatching("(?s).*(401|is wrong).*");
        assertThatThrownBy(() -> userAt(hue + ";hive.server2.proxy.user=admin"))
                .hasMessageContaining("not authorized to delegate");
        assertThatThrownBy(() -> userAt(hue + ";hive.server2.proxy.user=mallory"))
                .hasMessageContaining("filters do not let in");
        assertThatThrownBy(() ->
                        userAt(url + ";user=bob;password=" + passwordOf("bob") + ";hive.server2.proxy.user=alice"))
                .hasMessageContaining("not authorized to delegate");
    }

    @ParameterizedTest
    @ValueSource(strings = {"auth", "auth-int", "auth-conf"})
    void largeMessagesCrossEachProtectionOfKerberos(String qop) throws Exception {
        String text = "0123456789".repeat(30_000);
        try (TTransport transport = cluster.thrift("impalad-1", "hs2_port").withTicket("alice", qop)) {
            TCLIService.Client client = new TCLIService.Client(new TBinaryProtocol(transport));
            TOperationHandle query = client.ExecuteStatement(new TExecuteStatementReq(
                            openSession(client), "select concat(effective_user(), '" + text + "') as text"))
                    .getOperationHandle();
            TRowSet rows = client.FetchResults(new TFetchResultsReq(query, TFetchOrientation.FETCH_NEXT, 10))
                    .getResults();

            assertThat(rows.getColumns().getFirst().getStringVal().getValues()).containsExactly("alice" + text);
        }
    }

    @Test
    void aCookieSavesAskingTheDirectoryAndHoldsOnlyWhereItWasGiven() throws Exception {
        HttpResponse<String> first =
                cluster.send(openSessionOverHttp().header("Authorization", SecuredCluster.basic("dave")));
        String setCookie = first.headers().firstValue("Set-Cookie").orElseThrow();
        String cookie = setCookie.substring(0, setCookie.indexOf(';'));
        int binds = cluster.realm().directory().binds().size();

        assertThat(setCookie).contains("HttpOnly", "Secure");
        assertThat(status(openSessionOverHttp().header("Cookie", cookie))).isEqualTo(200);
        assertThat(status(openSessionOverHttp()
                        .header("Cookie", cookie)
                        .header("Authorization", SecuredCluster.basic("dave"))))
                .isEqualTo(200);
        assertThat(cluster.realm().directory().binds()).hasSize(binds);
        assertThat(status(openSessionOverHttp().header("Cookie", cookie + "x"))).isEqualTo(401);
        assertThat(status(openSessionOverHttp()
                        .header("Cookie", cookie)
                        .header("Authorization", SecuredCluster.basic("admin", "x"))))
                .isEqualTo(401);
        assertThat(status(cluster.page("impalad-0", "/varz").header("Cookie", cookie.replace("impala.", "impalad."))))
                .isEqualTo(401);
    }

    @Test
    void aBrowserIsChallengedAndItsTicketServesOnce() throws Exception {
        assertThat(cluster.send(cluster.page("impalad-0", "/")).headers().allValues("WWW-Authenticate"))
                .satisfiesExactly(
                        first -> assertThat(first).isEqualTo("Negotiate"),
                        second -> assertThat(second).startsWith("Basic "));
        HttpRequest.Builder request = cluster.page("impalad-0", "/")
                .header("Authorization", cluster.realm().kdc().negotiate("admin", "HTTP/localhost"));

        assertThat(cluster.send(request)
                        .headers()
                        .firstValue("WWW-Authenticate")
                        .orElseThrow())
                .startsWith("Negotiate ");
        assertThat(status(request)).isEqualTo(401);
        assertThat(status(cluster.page("impalad-0", "/").header("Authorization", "Negotiate AAAA")))
                .isEqualTo(401);
        assertThat(status(cluster.page("impalad-0", "/healthz"))).isEqualTo(200);
    }

    @Test
    void noPasswordShowsInFlagsOrLogs() throws Exception {
        assertThat(status(cluster.page("impalad-0", "/")
                        .header("Authorization", SecuredCluster.basic("bob", passwordOf("x")))))
                .isEqualTo(401);

        assertThat(cluster.send(cluster.page("impalad-0", "/varz")
                                .header("Authorization", SecuredCluster.basic("admin")))
                        .body())
                .contains("ldap_bind_password_cmd")
                .doesNotContain(passwordOf(""));
        assertThat(Files.readString(cluster.processes().log(cluster.processes().node("impalad-0"))))
                .contains("Refusing 'bob'")
                .doesNotContain(passwordOf(""));
    }

    @Test
    void noPortAnswersWithoutTls() throws Exception {
        assertThatThrownBy(() -> userAt("jdbc:hive2://localhost:%d/;user=alice;password=%s"
                        .formatted(cluster.port("impalad-0", "hs2_port"), passwordOf("alice"))))
                .isInstanceOf(SQLException.class);
        for (String flag : List.of("hs2_http_port", "webserver_port")) {
            URI plain = URI.create("http://localhost:" + cluster.port("impalad-0", flag) + "/healthz");
            assertThatThrownBy(() -> cluster.send(HttpRequest.newBuilder(plain)))
                    .hasCauseInstanceOf(IOException.class);
        }
    }

    private static TTransport open(ThriftPort port, Credentials credentials) throws IOException, TException {
        return switch (credentials) {
            case Missing _ -> port.bare();
            case Password(String user, String password) -> port.withPassword(user, password);
            case Ticket(String principal, String service) -> port.withTicket(principal, service, "auth");
        };
    }

    private void send(HttpRequest.Builder request, Credentials credentials) throws IOException {
        HttpResponse<String> response = cluster.send(
                switch (credentials) {
                    case Missing _ -> request;
                    case Password(String user, String password) ->
                        request.header("Authorization", SecuredCluster.basic(user, password));
                    case Ticket(String principal, String service) ->
                        request.header(
                                "Authorization", cluster.realm().kdc().negotiate(principal, service + "/localhost"));
                });
        if (response.statusCode() == 401) {
            throw new IOException(response.body());
        }
        assertThat(response.statusCode()).isEqualTo(200);
    }

    private int status(HttpRequest.Builder request) {
        return cluster.send(request).statusCode();
    }

    /** The name in it must count for nothing. */
    private static TOpenSessionReq sessionRequest() {
        TOpenSessionReq request = new TOpenSessionReq(TProtocolVersion.HIVE_CLI_SERVICE_PROTOCOL_V6);
        request.setUsername("admin");
        return request;
    }

    private static TSessionHandle openSession(TCLIService.Client client) throws TException {
        return requireNonNull(client.OpenSession(sessionRequest()).getSessionHandle());
    }

    private HttpRequest.Builder openSessionOverHttp() throws IOException, TException {
        TMemoryBuffer call = new TMemoryBuffer(256);
        new TCLIService.Client(new TBinaryProtocol(call)).send_OpenSession(sessionRequest());
        return HttpRequest.newBuilder(
                        URI.create("https://localhost:" + cluster.port("impalad-0", "hs2_http_port") + "/cliservice"))
                .header("Content-Type", "application/x-thrift")
                .POST(HttpRequest.BodyPublishers.ofByteArray(call.getArray(), 0, call.length()));
    }

    private static String userAt(String url) throws SQLException {
        try (Connection connection = HiveJdbc.connect(url);
                Statement statement = connection.createStatement();
                ResultSet row = statement.executeQuery("select effective_user()")) {
            assertThat(row.next()).isTrue();
            return row.getString(1);
        }
    }
}
