package io.nyala.shell.client;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.concurrent.CopyOnWriteArrayList;
import org.apache.hive.service.rpc.thrift.TCLIService;
import org.apache.hive.service.rpc.thrift.TStatus;
import org.apache.hive.service.rpc.thrift.TStatusCode;
import org.apache.thrift.TException;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What a balancer before the coordinator may do, which a real coordinator does not. */
class HttpWireTest {
    private static final int HANG_UP = 0;

    private final Deque<Integer> statuses = new ConcurrentLinkedDeque<>();
    private final List<String> requests = new CopyOnWriteArrayList<>();
    private HttpServer server;
    private Connection connection;

    @BeforeEach
    void connect() throws IOException, ClientException {
        server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        server.createContext("/path", this::answer);
        server.start();
        Route.Http http =
                new Route.Http("path", new Cookies(Set.of("impala.auth", "node", "tls")), 3, Duration.ZERO, true);
        Endpoint endpoint = new Endpoint("127.0.0.1", server.getAddress().getPort());
        connection = new Connection(new Route(
                endpoint,
                Optional.empty(),
                new Credentials.Password("ann", "é"),
                Optional.of(http),
                Duration.ofSeconds(30)));
    }

    @AfterEach
    void stop() {
        connection.close();
        server.stop(0);
    }

    /** Echoes the body, in chunks. */
    private void answer(HttpExchange exchange) throws IOException {
        try (exchange) {
            byte[] body = exchange.getRequestBody().readAllBytes();
            requests.add(exchange.getRequestHeaders().getFirst("Authorization") + " "
                    + exchange.getRequestHeaders().getFirst("Cookie"));
            int status = statuses.removeFirst();
            if (status == 200) {
                exchange.getResponseHeaders()
                        .put(
                                "Set-Cookie",
                                List.of(
                                        "node=7",
                                        "impala.auth=a&b=; HttpOnly; Max-Age=60",
                                        "tls=1; Secure",
                                        "other=1"));
            }
            if (status != HANG_UP) {
                exchange.sendResponseHeaders(status, 0);
                exchange.getResponseBody().write(body);
            }
        }
    }

    private static TStatus echo(TCLIService.Client service) throws TException {
        TStatus sent = new TStatus(TStatusCode.SUCCESS_STATUS);
        sent.setErrorMessage("x".repeat(100_000));
        sent.write(service.getOutputProtocol());
        service.getOutputProtocol().getTransport().flush();
        TStatus received = new TStatus();
        received.read(service.getInputProtocol());
        assertThat(received).isEqualTo(sent);
        return received;
    }

    @Test
    void aCookieReplacesThePasswordUntilItIsRefused() throws ClientException {
        statuses.addAll(List.of(200, 200, 401, 200));
        for (int i = 0; i < 3; i++) {
            connection.callOnce(HttpWireTest::echo, status -> status);
        }
        String withCookie = "null node=7; impala.auth=a&b=";
        assertThat(requests).containsExactly("Basic YW5uOsOp null", withCookie, withCookie, "Basic YW5uOsOp node=7");
    }

    @ParameterizedTest
    @ValueSource(ints = {HANG_UP, 503})
    void onlyHarmlessCallsAreRepeated(int fault) throws ClientException {
        statuses.addAll(List.of(fault, 200, fault, 200));
        connection.call(HttpWireTest::echo, status -> status);
        assertThatThrownBy(() -> connection.callOnce(HttpWireTest::echo, status -> status))
                .hasMessageContaining("lost the connection");
        assertThat(requests).hasSize(3);
    }

    @Test
    void aWrongPasswordIsTriedOnce() {
        statuses.addAll(List.of(401, 200));
        assertThatThrownBy(() -> connection.greet(HttpWireTest::echo, status -> status))
                .hasMessageContaining("HTTP 401");
        assertThat(requests).hasSize(1);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "SSH-2.0\r\n",
                "HTTP/1.1 200 OK\r\nContent-Length: 9\r\n\r\nshort",
                "HTTP/1.1 200 OK\r\nContent-Length: -1\r\n\r\n",
                "HTTP/1.1 200 OK\r\nContent-Length: 4000000000\r\n\r\n",
                "HTTP/1.1 200 OK\r\nTransfer-Encoding: chunked\r\n\r\n2\r\nab\r\n",
                "HTTP/1.1 200 OK\r\nno colon\r\n\r\n"
            })
    void aBrokenReplyIsNeverTakenForAWholeOne(String reply) {
        assertThatThrownBy(() -> HttpReply.read(new ByteArrayInputStream(reply.getBytes(UTF_8))))
                .isInstanceOf(IOException.class);
    }
}
