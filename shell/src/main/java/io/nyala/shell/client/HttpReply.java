package io.nyala.shell.client;

import java.io.ByteArrayOutputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A response of HTTP/1.1, read whole. The names of its headers are in lower case. */
record HttpReply(int status, String reason, Map<String, List<String>> headers, byte[] body, boolean leavesOpen) {
    private static final Pattern STATUS_LINE = Pattern.compile("HTTP/1\\.([01]) (\\d{3}) ?(.*)");
    private static final int MAX_LINE_BYTES = 16 << 10;
    private static final int MAX_HEADERS = 200;
    private static final int FIRST_FINAL_STATUS = 200;

    static HttpReply read(InputStream in) throws IOException {
        Matcher start = STATUS_LINE.matcher(line(in));
        if (!start.matches()) {
            throw new Denial("the answer is not HTTP");
        }
        int status = Integer.parseInt(start.group(2));
        Map<String, List<String>> headers = headers(in);
        if (status < FIRST_FINAL_STATUS) {
            return read(in);
        }
        boolean leavesOpen = start.group(1).equals("1") && !says(headers, "connection", "close");
        List<String> length = headers.get("content-length");
        if (says(headers, "transfer-encoding", "chunked")) {
            return new HttpReply(status, start.group(3), headers, chunks(in), leavesOpen);
        }
        return length == null
                ? new HttpReply(status, start.group(3), headers, in.readAllBytes(), false)
                : new HttpReply(status, start.group(3), headers, bytes(in, size(length.getFirst(), 10)), leavesOpen);
    }

    List<String> header(String name) {
        return headers.getOrDefault(name, List.of());
    }

    private static boolean says(Map<String, List<String>> headers, String name, String word) {
        return headers.getOrDefault(name, List.of()).stream()
                .anyMatch(value -> value.toLowerCase(Locale.ROOT).contains(word));
    }

    private static Map<String, List<String>> headers(InputStream in) throws IOException {
        Map<String, List<String>> headers = new HashMap<>();
        int count = 0;
        for (String line = line(in); !line.isEmpty(); line = line(in)) {
            int colon = line.indexOf(':');
            if (colon < 0 || ++count > MAX_HEADERS) {
                throw new Denial("the answer has malformed headers, or too many");
            }
            headers.computeIfAbsent(line.substring(0, colon).toLowerCase(Locale.ROOT), _ -> new ArrayList<>())
                    .add(line.substring(colon + 1).strip());
        }
        return headers;
    }

    private static byte[] chunks(InputStream in) throws IOException {
        ByteArrayOutputStream body = new ByteArrayOutputStream();
        while (true) {
            int size = size(line(in).split(";", -1)[0].strip(), 16);
            if (size == 0) {
                headers(in);
                return body.toByteArray();
            }
            body.write(bytes(in, size));
            line(in);
        }
    }

    private static int size(String digits, int radix) throws Denial {
        try {
            return Math.toIntExact(Integer.toUnsignedLong(Integer.parseUnsignedInt(digits, radix)));
        } catch (NumberFormatException | ArithmeticException e) {
            throw new Denial("the answer has the length '" + digits + "'", e);
        }
    }

    private static byte[] bytes(InputStream in, int count) throws IOException {
        byte[] bytes = in.readNBytes(count);
        if (bytes.length < count) {
            throw new EOFException("the answer was cut short");
        }
        return bytes;
    }

    private static String line(InputStream in) throws IOException {
        StringBuilder line = new StringBuilder();
        for (int next = in.read(); next != '\n'; next = in.read()) {
            if (next < 0) {
                throw new EOFException("the server closed the connection");
            }
            if (line.length() > MAX_LINE_BYTES) {
                throw new Denial("the answer is not HTTP");
            }
            if (next != '\r') {
                line.append((char) next);
            }
        }
        return line.toString();
    }
}
