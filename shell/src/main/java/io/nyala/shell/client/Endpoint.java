package io.nyala.shell.client;

import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Where a coordinator listens for clients. */
public record Endpoint(String host, int port) {
    private static final int DEFAULT_PORT = 21050;
    private static final int MAX_PORT = 65535;
    private static final Pattern SYNTAX = Pattern.compile("(\\[[^\\]]+]|[^:\\s]+)(?::(\\d{1,5}))?");

    /** Reads {@code host}, {@code host:port} or {@code [ipv6]:port}. */
    public static Endpoint parse(String text) {
        Matcher parts = SYNTAX.matcher(text);
        if (parts.matches()) {
            int port = parts.group(2) == null ? DEFAULT_PORT : Integer.parseInt(parts.group(2));
            if (port > 0 && port <= MAX_PORT) {
                return new Endpoint(parts.group(1), port);
            }
        }
        throw new IllegalArgumentException("expected HOST or HOST:PORT, not '" + text + "'");
    }

    @Override
    public String toString() {
        return host + ":" + port;
    }
}
