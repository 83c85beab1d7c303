package io.nyala.daemon.http;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import io.nyala.daemon.net.Connection;
import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.IOException;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The body of a request, which takes memory only if the handler asks for it: a stranger's takes none. */
final class RequestBody {
    private static final byte[] CONTINUE = "HTTP/1.1 100 Continue\r\n\r\n".getBytes(ISO_8859_1);
    private static final Pattern LENGTH = Pattern.compile("\\d{1,18}");
    private static final Pattern CHUNK_SIZE = Pattern.compile("(\\p{XDigit}{1,15})(;.*)?");
    private static final int MAX_LINE_BYTES = 4 << 10;

    private final RequestHead head;
    private final Connection connection;
    private final int maxBytes;
    private final boolean isChunked;
    private final long length;
    private byte @Nullable [] content;
    private boolean isBegun;

    RequestBody(RequestHead head, Connection connection, int maxBytes) throws BadRequestException {
        this.head = head;
        this.connection = connection;
        this.maxBytes = maxBytes;
        Optional<String> encoding = head.header("transfer-encoding");
        Optional<String> declared = head.header("content-length");
        isChunked = encoding.isPresent();
        if (isChunked && (declared.isPresent() || !encoding.get().equalsIgnoreCase("chunked"))) {
            throw new BadRequestException(400, "A body has a Content-Length, or else the Transfer-Encoding chunked");
        }
        if (!LENGTH.matcher(declared.orElse("0")).matches()) {
            throw new BadRequestException(400, "The Content-Length is not a number");
        }
        length = Long.parseLong(declared.orElse("0"));
        checkSize(length);
    }

    byte[] bytes() throws IOException {
        if (content == null) {
            content = consume(/* isKept= */ true);
        }
        return content;
    }

    /** Skips what the handler has not read, so that the connection can go on. */
    void discard() throws IOException {
        if (content == null) {
            content = consume(/* isKept= */ false);
        }
    }

    private byte[] consume(boolean isKept) throws IOException {
        if (isBegun) {
            throw new BadRequestException(400, "The body could not be read");
        }
        isBegun = true;
        if (head.header("expect").orElse("").equalsIgnoreCase("100-continue") && !head.isHttp10()) {
            connection.write(CONTINUE, 0, CONTINUE.length);
        }
        if (!isChunked) {
            return take(length, length, isKept);
        }
        ByteArrayOutputStream chunks = new ByteArrayOutputStream();
        long total = 0;
        for (long size = nextChunkSize(); size > 0; size = nextChunkSize()) {
            total += size;
            checkSize(total);
            chunks.writeBytes(take(size, total, isKept));
            if (!RequestHead.readLine(connection.input(), MAX_LINE_BYTES).isEmpty()) {
                throw new BadRequestException(400, "A chunk is longer than it says");
            }
        }
        RequestHead.readHeaders(connection.input(), MAX_LINE_BYTES);
        return chunks.toByteArray();
    }

    private byte[] take(long size, long total, boolean isKept) throws IOException {
        if (!isKept) {
            connection.input().skipNBytes(size);
            return new byte[0];
        }
        if (!connection.reserve(total)) {
            throw new BadRequestException(503, "There is no memory for so large a request now");
        }
        byte[] bytes = new byte[(int) size];
        new DataInputStream(connection.input()).readFully(bytes);
        return bytes;
    }

    private long nextChunkSize() throws IOException {
        Matcher size = CHUNK_SIZE.matcher(RequestHead.readLine(connection.input(), MAX_LINE_BYTES));
        if (!size.matches()) {
            throw new BadRequestException(400, "A chunk's size is malformed");
        }
        return Long.parseLong(size.group(1), 16);
    }

    private void checkSize(long size) throws BadRequestException {
        if (size > maxBytes) {
            throw new BadRequestException(413, "The body is larger than " + maxBytes + " bytes");
        }
    }
}
