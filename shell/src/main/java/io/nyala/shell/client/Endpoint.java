package io.nyala.shell.client;

import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Where a coordinator listens for clients. */
public record Endpoint(String host, int port) {
    public static final int BINARY_PORT = 21050;
    public static final int HTTP_PORT = 28000;

    private static final int MAX_PORT = 65535;
    private static final Pattern SYNTAX = Pattern.compile("(\\[[\\w:.%]+]|[\\w.-]+)(?::(\\d{1,5}))?");

    public static Endpoint parse(String text) {
        return parse(text, BINARY_PORT);
    }

    /** Reads {@code host}, {@code host:port}, {@code ipv6} or {@code [ipv6]:port}. */
    public static Endpoint parse(String text, int defaultPort) {
        boolean isBareIpv6 = !text.startsWith("[") && text.indexOf(':') != text.lastIndexOf(':');
        Matcher parts = SYNTAX.matcher(isBareIpv6 ? "[" + text + "]" : text);
        if (parts.matches()) {
            int port = parts.group(2) == null ? defaultPort : Integer.parseInt(parts.group(2));
            if (port > 0 && port <= MAX_PORT) {
                return new Endpoint(parts.group(1), port);
            }
        }
        throw new IllegalArgumentException("expected HOST or HOST:PORT, not '" + text + "'");
    }

    /** The host as certificates name it. */
    String bareHost() {
        return host.startsWith("[") ? host.substring(1, host.length() - 1) : host;
    }

    @Override
    public String toString() {
        return host + ":" + port;
    }
}
