package io.nyala.integration.web;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.nyala.deploy.minicluster.Node;
import io.nyala.testing.cluster.TestCluster;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URLEncoder;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;

/** A program that reads one daemon's pages. */
record Web(Node daemon) {
    private static final ObjectMapper JSON = new ObjectMapper();
    private static final HttpClient HTTP = HttpClient.newBuilder()
            .proxy(HttpClient.Builder.NO_PROXY)
            .version(HttpClient.Version.HTTP_1_1)
            .build();

    static Web of(String daemon) {
        try {
            return new Web(TestCluster.shared().processes().node(daemon));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    static JsonNode parse(String json) {
        try {
            return JSON.readTree(json);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** The first object of an array whose field has this in its text. */
    static Optional<JsonNode> find(JsonNode array, String field, String part) {
        return array.valueStream()
                .filter(one -> one.get(field).asText().contains(part))
                .findFirst();
    }

    HttpResponse<String> get(String target) {
        return send(HttpRequest.newBuilder(daemon.page(target)));
    }

    /** Fails unless the page is served. */
    String text(String target) {
        HttpResponse<String> response = get(target);
        assertThat(response.statusCode())
                .as("%s gave %s", target, response.body())
                .isEqualTo(200);
        return response.body();
    }

    JsonNode json(String target) {
        return parse(text(target + (target.contains("?") ? "&json" : "?json")));
    }

    /** @param headers names and values in turn */
    HttpResponse<String> post(String path, Map<String, String> form, String... headers) {
        String body = form.entrySet().stream()
                .map(field -> field.getKey() + "=" + URLEncoder.encode(field.getValue(), UTF_8))
                .collect(Collectors.joining("&"));
        HttpRequest.Builder request =
                HttpRequest.newBuilder(daemon.page(path + "?json")).POST(HttpRequest.BodyPublishers.ofString(body));
        return send(headers.length == 0 ? request : request.headers(headers));
    }

    /** Fails unless the action is taken. */
    JsonNode act(String path, Map<String, String> form) {
        HttpResponse<String> response = post(path, form);
        assertThat(response.statusCode())
                .as("%s gave %s", path, response.body())
                .isEqualTo(200);
        return parse(response.body());
    }

    /** Starts a statement as the editor does, in a new session. The answer has the session's handle too. */
    JsonNode start(String sql) {
        String session = act("/editor/open", Map.of()).get("session").asText();
        return act("/editor/run", Map.of("session", session, "sql", sql))
                .<ObjectNode>require()
                .put("session", session);
    }

    /** The first answer with rows or a failure. */
    JsonNode fetch(JsonNode started) {
        JsonNode answer;
        do {
            answer = act(
                    "/editor/fetch",
                    Map.of("statement", started.get("statement").asText()));
        } while (!answer.has("rows") && !answer.has("failure"));
        return answer;
    }

    /** Other tests of the shared cluster count its open sessions. */
    void closeEditorSessions() {
        json("/sessions")
                .get("sessions")
                .valueStream()
                .filter(session -> session.get("type").asText().equals("WEB"))
                .forEach(session -> act(
                        "/close_session",
                        Map.of("session_id", session.get("session_id").asText())));
    }

    private static HttpResponse<String> send(HttpRequest.Builder request) {
        return HTTP.sendAsync(request.timeout(Duration.ofSeconds(60)).build(), HttpResponse.BodyHandlers.ofString())
                .join();
    }
}
