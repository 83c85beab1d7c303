package io.nyala.daemon.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.nyala.daemon.net.Connection;
import java.io.IOException;
import java.net.URLDecoder;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;

/** An HTTP request, for the thread of its handler and until that returns. */
public final class Request {
    private static final int MAX_PARAMETERS = 1000;

    private final RequestHead head;
    private final RequestBody body;
    private final Connection connection;
    private final String path;
    private final Map<String, String> parameters;

    Request(RequestHead head, RequestBody body, Connection connection) throws BadRequestException {
        this.head = head;
        this.body = body;
        this.connection = connection;
        String[] pathAndQuery = head.target().split("\\?", 2);
        path = decode(pathAndQuery[0].replace("+", "%2B"));
        parameters = parse(pathAndQuery.length > 1 ? pathAndQuery[1] : "");
    }

    public String method() {
        return head.method();
    }

    /** The path and the query as they were sent, which is in printable ASCII. */
    public String target() {
        return head.target();
    }

    /** Decoded, and not normalised. */
    public String path() {
        return path;
    }

    /** Those of the query, decoded. One without a value has an empty one, and of a repeated one the first counts. */
    public Map<String, String> parameters() {
        return parameters;
    }

    public Optional<String> parameter(String name) {
        return Optional.ofNullable(parameters.get(name));
    }

    /** The name's case does not matter. */
    public Optional<String> header(String name) {
        return head.header(name.toLowerCase(Locale.ROOT));
    }

    /** Read at the first call. Let its exception pass: the listener answers it. */
    public byte[] body() throws IOException {
        return body.bytes();
    }

    /** The body as the fields of a form, in the encoding of a query. */
    public Map<String, String> form() throws IOException {
        return parse(new String(body(), UTF_8));
    }

    /** The client's address and port. */
    public String peer() {
        return connection.peer();
    }

    public boolean isEncrypted() {
        return connection.isEncrypted();
    }

    /** Whether the client has gone. It can tell only once the body has been read. */
    public boolean isDropped() {
        return connection.isDropped();
    }

    private static Map<String, String> parse(String encoded) throws BadRequestException {
        String[] pairs = encoded.split("&", MAX_PARAMETERS + 1);
        if (pairs.length > MAX_PARAMETERS) {
            throw new BadRequestException(400, "There are more than " + MAX_PARAMETERS + " parameters");
        }
        Map<String, String> values = new LinkedHashMap<>();
        for (String pair : pairs) {
            if (!pair.isEmpty()) {
                String[] nameAndValue = pair.split("=", 2);
                values.putIfAbsent(decode(nameAndValue[0]), nameAndValue.length > 1 ? decode(nameAndValue[1]) : "");
            }
        }
        return Collections.unmodifiableMap(values);
    }

    private static String decode(String encoded) throws BadRequestException {
        try {
            return URLDecoder.decode(encoded, UTF_8);
        } catch (IllegalArgumentException _) {
            throw new BadRequestException(400, "A % is not followed by two hexadecimal digits");
        }
    }
}
