package io.nyala.integration.web;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Headless Chromium, driven by the few calls of the WebDriver protocol that the tests need. Selenium would bring other
 * versions of libraries that this class path already has.
 */
final class Browser implements AutoCloseable {
    /** Control and Enter, as WebDriver spells keys. */
    static final String CONTROL_ENTER = "\uE009\uE007\uE000";

    static final String ENTER = "\uE007";

    private static final ObjectMapper JSON = new ObjectMapper();
    private static final Pattern STARTED = Pattern.compile("started successfully on port (\\d+)");
    private static final Duration PATIENCE = Duration.ofSeconds(60);

    private final HttpClient http = HttpClient.newBuilder()
            .proxy(HttpClient.Builder.NO_PROXY)
            .version(HttpClient.Version.HTTP_1_1)
            .build();
    private final Process driver;
    private String session;

    Browser(Path directory) throws IOException, InterruptedException {
        Chromium chromium = Chromium.find();
        Path log = directory.resolve("chromedriver.log");
        driver = new ProcessBuilder(chromium.driver().toString(), "--port=0")
                .redirectErrorStream(true)
                .redirectOutput(log.toFile())
                .start();
        Runtime.getRuntime().addShutdownHook(new Thread(this::kill));
        Matcher started =
                Poll.forValue(() -> Optional.of(STARTED.matcher(read(log))).filter(Matcher::find), () -> read(log));
        session = "http://127.0.0.1:" + started.group(1) + "/session";
        Map<String, Object> capabilities = Map.of(
                "goog:chromeOptions",
                        Map.of(
                                "binary",
                                chromium.browser().toString(),
                                "args",
                                Chromium.arguments(directory.resolve("profile"))),
                "goog:loggingPrefs", Map.of("browser", "WARNING"));
        session += "/"
                + call("", Map.of("capabilities", Map.of("alwaysMatch", capabilities)))
                        .get("sessionId")
                        .asText();
    }

    void open(URI page) {
        call("/url", Map.of("url", page.toString()));
    }

    void click(String selector) {
        call(element(selector) + "/click", Map.of());
    }

    /** Replaces the text of a field, key by key. */
    void type(String selector, String text) {
        call(element(selector) + "/clear", Map.of());
        press(selector, text);
    }

    void press(String selector, String keys) {
        call(element(selector) + "/value", Map.of("text", keys));
    }

    /** Says yes to the page's question, and gives that. */
    String confirm() {
        String question = send("GET", "/alert/text", "").asText();
        call("/alert/accept", Map.of());
        return question;
    }

    /** Clicks a link that opens another tab, and goes on in that one. */
    void followInNewTab(String selector) {
        String own = send("GET", "/window", "").asText();
        click(selector);
        String other = Poll.forValue(
                () -> strings(send("GET", "/window/handles", "")).stream()
                        .filter(tab -> !tab.equals(own))
                        .findAny(),
                () -> "no tab has opened");
        send("DELETE", "/window", "");
        call("/window", Map.of("handle", other));
    }

    JsonNode evaluate(String script, Object... arguments) {
        return call("/execute/sync", Map.of("script", script, "args", List.of(arguments)));
    }

    List<String> texts(String selector) {
        return strings(
                evaluate("return [...document.querySelectorAll(arguments[0])].map(one => one.textContent)", selector));
    }

    /** Waits for an element with this in its text, and gives all of that text. */
    String awaitText(String selector, String part) {
        return Poll.forValue(
                () -> texts(selector).stream()
                        .filter(text -> text.contains(part))
                        .findFirst(),
                () -> "no '%s' in %s of: %s %s".formatted(part, selector, texts("main"), complaints()));
    }

    /** The console's errors and warnings since the last call, with what the content policy has blocked. */
    List<String> complaints() {
        return call("/se/log", Map.of("type", "browser")).findValuesAsText("message");
    }

    private String element(String selector) {
        awaitText(selector, "");
        return "/element/"
                + call("/element", Map.of("using", "css selector", "value", selector))
                        .elements()
                        .next()
                        .asText();
    }

    private static String read(Path log) {
        try {
            return Files.readString(log);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static List<String> strings(JsonNode array) {
        return array.valueStream().map(JsonNode::asText).toList();
    }

    private JsonNode call(String path, Map<String, ?> body) {
        return send("POST", path, JSON.valueToTree(body).toString());
    }

    private JsonNode send(String method, String path, String body) {
        HttpRequest request = HttpRequest.newBuilder(URI.create(session + path))
                .method(method, HttpRequest.BodyPublishers.ofString(body))
                .timeout(PATIENCE)
                .build();
        HttpResponse<String> response =
                http.sendAsync(request, HttpResponse.BodyHandlers.ofString()).join();
        assertThat(response.statusCode())
                .as("%s %s gave %s", path, body, response.body())
                .isEqualTo(200);
        return Web.parse(response.body()).get("value");
    }

    private void kill() {
        driver.descendants().forEach(ProcessHandle::destroyForcibly);
        driver.destroyForcibly();
    }

    @Override
    public void close() {
        try (http) {
            send("DELETE", "", "");
        } finally {
            kill();
        }
    }
}
