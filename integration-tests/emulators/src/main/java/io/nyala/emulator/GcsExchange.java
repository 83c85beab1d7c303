package io.nyala.emulator;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.ObjectMapper;
import com.sun.net.httpserver.HttpExchange;
import java.io.IOException;
import java.io.InputStream;
import java.net.URLDecoder;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.OptionalLong;
import java.util.stream.Stream;
import java.util.zip.GZIPInputStream;

/** One request to the JSON API, taken apart, and the ways to answer it. */
final class GcsExchange {
    static final ObjectMapper JSON = new ObjectMapper();

    private static final int MAX_WRITE = 128 << 10;

    private final HttpExchange http;
    private final Map<String, String> parameters = new HashMap<>();

    GcsExchange(HttpExchange http) {
        this.http = http;
        for (String pair : Objects.requireNonNullElse(http.getRequestURI().getRawQuery(), "")
                .split("&", -1)) {
            String[] parts = pair.split("=", 2);
            parameters.put(parts[0], parts.length == 1 ? "" : URLDecoder.decode(parts[1], UTF_8));
        }
    }

    String method() {
        return http.getRequestMethod();
    }

    /** The parts of the path. An object's name is one of them, since its slashes are escaped. */
    List<String> path() {
        return Stream.of(http.getRequestURI().getRawPath().substring(1).split("/", -1))
                .map(part -> URLDecoder.decode(part.replace("+", "%2B"), UTF_8))
                .toList();
    }

    String parameter(String name) {
        return parameters.getOrDefault(name, "");
    }

    OptionalLong number(String name) {
        return parameter(name).isEmpty() ? OptionalLong.empty() : OptionalLong.of(Long.parseLong(parameter(name)));
    }

    String header(String name) {
        return Objects.requireNonNullElse(http.getRequestHeaders().getFirst(name), "");
    }

    byte[] body() throws IOException {
        InputStream raw = http.getRequestBody();
        return (header("Content-Encoding").equals("gzip") ? new GZIPInputStream(raw) : raw).readAllBytes();
    }

    GcsExchange withHeader(String name, Object value) {
        http.getResponseHeaders().set(name, value.toString());
        return this;
    }

    void send(int status) throws IOException {
        send(status, new byte[0], 0, 0);
    }

    void sendJson(int status, Map<String, ?> value) throws IOException {
        byte[] bytes = JSON.writeValueAsBytes(value);
        withHeader("Content-Type", "application/json; charset=UTF-8").send(status, bytes, 0, bytes.length);
    }

    void send(int status, byte[] bytes, int offset, int length) throws IOException {
        http.sendResponseHeaders(status, length == 0 ? -1 : length);
        // The server copies each write into a buffer of twice its size, which it keeps.
        for (int done = 0; done < length; done += MAX_WRITE) {
            http.getResponseBody().write(bytes, offset + done, Math.min(MAX_WRITE, length - done));
        }
    }
}
