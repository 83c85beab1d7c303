package io.nyala.daemon.http;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The answer to an HTTP request. The listener adds the body's length. */
public record Response(int status, List<Map.Entry<String, String>> headers, byte[] body) {
    private static final Pattern NAME = Pattern.compile(RequestHead.TOKEN);
    private static final int NO_CONTENT = 204;
    private static final int NOT_MODIFIED = 304;

    public Response {
        headers = List.copyOf(headers);
        for (Map.Entry<String, String> header : headers) {
            if (!NAME.matcher(header.getKey()).matches()
                    || header.getValue().chars().anyMatch(c -> c < ' ' || c > '~')) {
                throw new IllegalArgumentException("the header " + header.getKey() + " is not printable ASCII");
            }
        }
    }

    public static Response of(int status, String contentType, byte[] body) {
        return new Response(
                status,
                List.of(Map.entry("Content-Type", contentType), Map.entry("X-Content-Type-Options", "nosniff")),
                body);
    }

    public static Response text(int status, String body) {
        return of(status, "text/plain; charset=utf-8", body.getBytes(UTF_8));
    }

    /** With one more header, even if there is one of the name. */
    public Response with(String name, String value) {
        return with(List.of(Map.entry(name, value)));
    }

    Response with(List<Map.Entry<String, String>> more) {
        return new Response(
                status, Stream.concat(headers.stream(), more.stream()).toList(), body);
    }

    byte[] head(boolean keepsConnection) {
        StringBuilder head = new StringBuilder("HTTP/1.1 " + status + " " + phrase() + "\r\n");
        headers.forEach(header -> head.append(header.getKey() + ": " + header.getValue() + "\r\n"));
        if (body.length > 0 || (status != NO_CONTENT && status != NOT_MODIFIED)) {
            head.append("Content-Length: " + body.length + "\r\n");
        }
        return head.append(keepsConnection ? "\r\n" : "Connection: close\r\n\r\n")
                .toString()
                .getBytes(ISO_8859_1);
    }

    /** Some clients show their users nothing else. */
    private String phrase() {
        return switch (status) {
            case 200 -> "OK";
            case 400 -> "Bad Request";
            case 401 -> "Unauthorized";
            case 403 -> "Forbidden";
            case 404 -> "Not Found";
            case 405 -> "Method Not Allowed";
            case 413 -> "Content Too Large";
            case 431 -> "Request Header Fields Too Large";
            case 500 -> "Internal Server Error";
            case 503 -> "Service Unavailable";
            default -> "";
        };
    }
}
