package io.nyala.daemon.web;

/** The answer to an HTTP request. */
public record Page(int status, String contentType, String body) {
    public static Page text(int status, String body) {
        return new Page(status, "text/plain; charset=utf-8", body);
    }
}
