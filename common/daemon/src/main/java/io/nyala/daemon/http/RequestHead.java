package io.nyala.daemon.http;

import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A request's first line and its headers. Whatever a proxy in front might read differently is refused.
 *
 * @param headers by their names in lower case
 */
record RequestHead(String method, String target, boolean isHttp10, Map<String, String> headers) {
    static final String TOKEN = "[-!#$%&'*+.^_`|~0-9A-Za-z]+";

    /** The largest Kerberos ticket of Active Directory takes 64 KB. */
    private static final int MAX_BYTES = 80 << 10;

    private static final int MAX_HEADERS = 100;
    private static final Pattern FIRST_LINE = Pattern.compile("([A-Z]{1,16}) (/[!-~]*) HTTP/1\\.([01])");
    private static final Pattern HEADER = Pattern.compile("(" + TOKEN + "):([\\t -~\\x80-\\xff]*)");
    private static final Set<String> UNREPEATABLE = Set.of("host", "content-length", "authorization", "origin");

    static RequestHead read(InputStream input) throws IOException {
        String line = readLine(input, MAX_BYTES);
        Matcher first = FIRST_LINE.matcher(line);
        if (!first.matches()) {
            throw new BadRequestException(400, "This port speaks HTTP/1.1");
        }
        return new RequestHead(
                first.group(1),
                first.group(2),
                first.group(3).equals("0"),
                readHeaders(input, MAX_BYTES - line.length()));
    }

    static Map<String, String> readHeaders(InputStream input, int maxBytes) throws IOException {
        Map<String, String> headers = new HashMap<>();
        int room = maxBytes;
        for (int count = 0; count <= MAX_HEADERS; count++) {
            String line = readLine(input, room);
            if (line.isEmpty()) {
                return headers;
            }
            room -= line.length();
            Matcher header = HEADER.matcher(line);
            if (!header.matches()) {
                throw new BadRequestException(400, "A header is malformed");
            }
            String name = header.group(1).toLowerCase(Locale.ROOT);
            if (UNREPEATABLE.contains(name) && headers.containsKey(name)) {
                throw new BadRequestException(400, "The header " + name + " is repeated");
            }
            String separator = name.equals("cookie") ? "; " : ", ";
            headers.merge(name, header.group(2).strip(), (earlier, later) -> earlier + separator + later);
        }
        throw new BadRequestException(431, "There are more than " + MAX_HEADERS + " headers");
    }

    static String readLine(InputStream input, int maxBytes) throws IOException {
        StringBuilder line = new StringBuilder();
        for (int next = input.read(); next != '\r' || input.read() != '\n'; next = input.read()) {
            if (next < 0) {
                throw new EOFException("a request was cut short");
            } else if (next < ' ' && next != '\t') {
                throw new BadRequestException(
                        400, "This port speaks HTTP/1.1, whose lines are text and end with CR LF");
            } else if (line.length() >= maxBytes) {
                throw new BadRequestException(431, "The request's address or headers are too long");
            }
            line.append((char) next);
        }
        return line.toString();
    }

    Optional<String> header(String lowerCaseName) {
        return Optional.ofNullable(headers.get(lowerCaseName));
    }

    boolean keepsConnection() {
        return !isHttp10
                && !headers.getOrDefault("connection", "")
                        .toLowerCase(Locale.ROOT)
                        .contains("close");
    }
}
