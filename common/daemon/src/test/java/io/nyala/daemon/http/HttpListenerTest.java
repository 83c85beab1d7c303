package io.nyala.daemon.http;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.util.Optional;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@Timeout(60)
class HttpListenerTest {
    private HttpListener listener;

    @BeforeEach
    void listen() throws IOException {
        InetSocketAddress anyPort = new InetSocketAddress(InetAddress.getLoopbackAddress(), 0);
        listener = new HttpListener("test", anyPort, Optional.empty(), 4, 10, request -> switch (request.path()) {
            case "/deaf" -> Response.text(401, "unread");
            case "/split" ->
                Response.text(200, "").with("Location", request.parameter("to").orElseThrow());
            default -> Response.text(200, request.path() + request.parameters() + new String(request.body(), UTF_8));
        });
    }

    @AfterEach
    void close() throws IOException {
        listener.close();
    }

    @Test
    void requestsFollowOneAnotherWhetherOrNotTheirBodiesAreRead() throws IOException {
        assertThat(exchange("POST /deaf HTTP/1.1~Content-Length: 3~~abc"
                        + "POST /a+%2Fb?json&q=x+%26&q=2 HTTP/1.1~Transfer-Encoding: chunked~Expect: 100-continue~~2;x~he~3~llo~0~~"
                        + "HEAD /head HTTP/1.1~~GET /last HTTP/1.0~~"))
                .containsSubsequence(
                        "401", "unread", "100 Continue", "/a+/b{json=, q=x &}hello", "Connection: close", "/last")
                .doesNotContain("/head");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            hello~~                                                          | 400
            GET /%zz HTTP/1.1~~                                              | 400
            GET / HTTP/1.1~Host : a~~                                        | 400
            GET / HTTP/1.1~Host: a~Host: b~~                                 | 400
            GET / HTTP/1.1~A: b~ folded~~                                    | 400
            POST / HTTP/1.1~Content-Length: -1~~                             | 400
            POST / HTTP/1.1~Content-Length: 1~Transfer-Encoding: chunked~~   | 400
            POST / HTTP/1.1~Transfer-Encoding: gzip~~                        | 400
            POST / HTTP/1.1~Transfer-Encoding: chunked~~1~ab~0~~             | 400
            POST / HTTP/1.1~Content-Length: 99999999999~~                    | 413
            POST /deaf HTTP/1.1~Transfer-Encoding: chunked~~6~abcdef~6~      | 413
            GET /split?to=a%0D%0ASet-Cookie:b HTTP/1.0~~                     | 500
            """)
    void whatIsAmbiguousOrTooLargeIsRefused(String request, int status) throws IOException {
        assertThat(exchange(request)).startsWith("HTTP/1.1 " + status).contains("Connection: close");
    }

    @Test
    void headersAreBounded() throws IOException {
        assertThat(exchange("GET / HTTP/1.1~A: " + "b".repeat(100_000))).startsWith("HTTP/1.1 431");
        assertThat(exchange("GET / HTTP/1.1~" + "A: b~".repeat(200))).startsWith("HTTP/1.1 431");
    }

    /** A tilde ends a line. */
    private String exchange(String requests) throws IOException {
        try (Socket socket = new Socket(InetAddress.getLoopbackAddress(), listener.port())) {
            socket.getOutputStream().write(requests.replace("~", "\r\n").getBytes(UTF_8));
            return new String(socket.getInputStream().readAllBytes(), UTF_8);
        }
    }
}
