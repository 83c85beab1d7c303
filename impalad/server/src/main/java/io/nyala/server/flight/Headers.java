package io.nyala.server.flight;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.grpc.Metadata;
import java.util.Optional;

/** gRPC's headers by their names. */
final class Headers {
    private static final int MAX_TEXT_LENGTH = 1000;

    private Headers() {}

    /** The last one counts, but cookies add up. */
    static Optional<String> get(Metadata headers, String name) {
        Iterable<String> cookies = name.equals("cookie") ? headers.getAll(key(name)) : null;
        return Optional.ofNullable(cookies == null ? headers.get(key(name)) : String.join("; ", cookies));
    }

    static void put(Metadata headers, String name, String value) {
        headers.put(key(name), value);
    }

    /** For text of any kind, of which a client takes only so much in headers. */
    static void putText(Metadata headers, String name, String text) {
        headers.put(
                Metadata.Key.of(name + Metadata.BINARY_HEADER_SUFFIX, Metadata.BINARY_BYTE_MARSHALLER),
                brief(text, MAX_TEXT_LENGTH).getBytes(UTF_8));
    }

    /** gRPC writes a byte that is not ASCII as three. */
    static String brief(String text, int maxEscapedBytes) {
        int bytes = 0;
        for (int at = 0; at < text.length(); at++) {
            char next = text.charAt(at);
            bytes += next >= ' ' && next < '~' && next != '%' ? 1 : next < 0x80 ? 3 : 9;
            if (bytes > maxEscapedBytes && !Character.isLowSurrogate(next)) {
                return text.substring(0, at) + "...";
            }
        }
        return text;
    }

    private static Metadata.Key<String> key(String name) {
        return Metadata.Key.of(name, Metadata.ASCII_STRING_MARSHALLER);
    }
}
