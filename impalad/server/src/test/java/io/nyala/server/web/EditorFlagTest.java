package io.nyala.server.web;

import static org.assertj.core.api.Assertions.assertThat;

import io.nyala.daemon.Daemon;
import io.nyala.server.Impalad;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class EditorFlagTest {
    @Test
    void turnsOffTheEditorAndItsCalls() throws Exception {
        try (ServerSocket silent = new ServerSocket(0, 1, InetAddress.getLoopbackAddress());
                HttpClient http = HttpClient.newBuilder()
                        .proxy(HttpClient.Builder.NO_PROXY)
                        .build();
                Daemon daemon = start(silent.getLocalPort())) {
            URI site = URI.create("http://127.0.0.1:" + daemon.port("webserver_port"));
            HttpResponse.BodyHandler<String> text = HttpResponse.BodyHandlers.ofString();
            assertThat(http.send(
                                    HttpRequest.newBuilder(site.resolve("/queries"))
                                            .build(),
                                    text)
                            .body())
                    .contains("/sessions")
                    .doesNotContain("/editor");
            assertThat(http.send(HttpRequest.newBuilder(site.resolve("/editor")).build(), text)
                            .body())
                    .contains("--enable_web_editor");
            HttpRequest open = HttpRequest.newBuilder(site.resolve("/editor/open"))
                    .POST(HttpRequest.BodyPublishers.noBody())
                    .build();
            assertThat(http.send(open, text).statusCode()).isEqualTo(404);
        }
    }

    /** Every port of its own is a free one, and the other daemons are at one that never answers. */
    private static Daemon start(int silentPort) {
        Impalad impalad = new Impalad();
        Stream<String> ownPorts = impalad.flags().stream()
                .filter(flag -> flag.type().equals("port"))
                .map(flag -> "--" + flag.name() + "=0");
        Stream<String> others = Stream.of(
                "--webserver_port=0",
                "--state_store_port=" + silentPort,
                "--catalog_service_port=" + silentPort,
                "--enable_web_editor=false");
        return Daemon.start(impalad, Stream.concat(ownPorts, others).toArray(String[]::new));
    }
}
