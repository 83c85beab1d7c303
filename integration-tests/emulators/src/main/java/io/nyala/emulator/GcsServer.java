package io.nyala.emulator;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import io.nyala.emulator.GcsBucket.Blob;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executors;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * As much of Google Cloud Storage's JSON API as its Hadoop connector uses, after Google's reference. It asks for no
 * credentials.
 */
public final class GcsServer implements Emulator {
    private static final Pattern RANGE = Pattern.compile("bytes=(\\d+)-(\\d*)");
    private static final Pattern CHUNK = Pattern.compile("bytes (?:\\*|(\\d+)-\\d+)/(\\*|\\d+)");
    private static final int BACKLOG = 1024;
    private static final int RESUME_INCOMPLETE = 308;

    private static final class Upload {
        final String name;
        final OptionalLong ifGeneration;
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();

        @Nullable
        Map<String, ?> result;

        Upload(String name, OptionalLong ifGeneration) {
            this.name = name;
            this.ifGeneration = ifGeneration;
        }
    }

    private final GcsBucket bucket = new GcsBucket();
    private final Map<String, Upload> uploads = new ConcurrentHashMap<>();
    private final HttpServer server;

    public GcsServer() throws IOException {
        System.setProperty("sun.net.httpserver.nodelay", "true");
        System.setProperty("sun.net.httpserver.maxIdleConnections", Integer.toString(BACKLOG));
        server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), BACKLOG);
        server.setExecutor(Executors.newVirtualThreadPerTaskExecutor());
        server.createContext("/", this::handle);
        // Its dispatcher is a daemon only if the thread that starts it is.
        CompletableFuture.runAsync(server::start, Thread.ofPlatform().daemon()::start)
                .join();
    }

    public GcsBucket bucket() {
        return bucket;
    }

    private void handle(HttpExchange http) throws IOException {
        try (http) {
            GcsExchange exchange = new GcsExchange(http);
            try {
                route(exchange);
            } catch (GcsRefusal e) {
                String message = String.valueOf(e.getMessage());
                var error = Map.of("domain", "global", "reason", e.reason, "message", message);
                exchange.sendJson(
                        e.status,
                        Map.of("error", Map.of("code", e.status, "message", message, "errors", List.of(error))));
            }
        }
    }

    private void route(GcsExchange exchange) throws IOException {
        List<String> whole = exchange.path();
        List<String> path = whole.subList(whole.indexOf("b") + 1, whole.size());
        if (!path.getFirst().equals(BUCKET)) {
            throw new GcsRefusal(404, "notFound", "The specified bucket does not exist.");
        }
        String name = path.size() > 2 ? path.get(2) : "";
        OptionalLong ifGeneration = exchange.number("ifGenerationMatch");
        String call = exchange.method() + " "
                + (path.size() > 3
                        ? path.get(3)
                        : path.size() > 2 ? "object" : path.size() > 1 ? path.get(1) : "bucket");
        switch (call) {
            case "GET bucket" ->
                exchange.sendJson(
                        200,
                        Map.of(
                                "kind",
                                "storage#bucket",
                                "name",
                                BUCKET,
                                "timeCreated",
                                "2020-01-01T00:00:00Z",
                                "updated",
                                "2020-01-01T00:00:00Z"));
            case "GET storageLayout" -> exchange.sendJson(200, Map.of("bucket", BUCKET));
            case "GET o" -> list(exchange);
            case "POST o" -> beginUpload(exchange, ifGeneration);
            case "PUT o" -> continueUpload(exchange);
            case "GET object" -> get(exchange, bucket.get(name, exchange.number("generation")));
            case "DELETE object" -> {
                bucket.delete(name, ifGeneration);
                exchange.send(204);
            }
            case "POST moveTo" -> exchange.sendJson(200, describe(bucket.move(name, path.getLast(), ifGeneration)));
            case "POST copyTo", "POST rewriteTo" -> {
                byte[] bytes =
                        bucket.get(name, exchange.number("sourceGeneration")).bytes();
                Map<String, ?> copy = describe(bucket.put(path.getLast(), bytes, ifGeneration));
                String size = Integer.toString(bytes.length);
                exchange.sendJson(
                        200,
                        call.endsWith("copyTo")
                                ? copy
                                : Map.of(
                                        "done",
                                        true,
                                        "resource",
                                        copy,
                                        "objectSize",
                                        size,
                                        "totalBytesRewritten",
                                        size));
            }
            default -> throw new GcsRefusal(400, "invalid", "The test server lacks " + call);
        }
    }

    private static Map<String, ?> describe(Blob blob) {
        Map<String, String> object = new HashMap<>(Map.of(
                "kind",
                "storage#object",
                "bucket",
                BUCKET,
                "name",
                blob.name(),
                "size",
                Long.toString(blob.listedSize()),
                "generation",
                Long.toString(blob.generation()),
                "metageneration",
                "1",
                "crc32c",
                blob.crc32c(),
                "timeCreated",
                blob.updated().toString(),
                "updated",
                blob.updated().toString()));
        if (!blob.encoding().isEmpty()) {
            object.put("contentEncoding", blob.encoding());
        }
        return object;
    }

    private void list(GcsExchange exchange) throws IOException {
        GcsBucket.Page page = bucket.list(
                exchange.parameter("prefix"),
                exchange.parameter("delimiter"),
                exchange.parameter(exchange.parameter("pageToken").isEmpty() ? "startOffset" : "pageToken"),
                exchange.number("maxResults").orElse(Long.MAX_VALUE),
                exchange.parameter("includeTrailingDelimiter").equals("true"));
        Map<String, Object> reply = new HashMap<>(Map.of("kind", "storage#objects"));
        if (!page.items().isEmpty()) {
            reply.put("items", page.items().stream().map(GcsServer::describe).toList());
        }
        if (!page.prefixes().isEmpty()) {
            reply.put("prefixes", page.prefixes());
        }
        page.next().ifPresent(token -> reply.put("nextPageToken", token));
        exchange.sendJson(200, reply);
    }

    private static void get(GcsExchange exchange, Blob blob) throws IOException {
        if (!exchange.parameter("alt").equals("media")) {
            exchange.sendJson(200, describe(blob));
            return;
        }
        int length = blob.bytes().length;
        exchange.withHeader("x-goog-generation", blob.generation());
        if (!blob.encoding().isEmpty()) {
            exchange.withHeader("Content-Encoding", blob.encoding());
        }
        Matcher range = RANGE.matcher(exchange.header("Range"));
        if (!range.matches()) {
            exchange.send(200, blob.bytes(), 0, length);
            return;
        }
        long first = Long.parseLong(range.group(1));
        long last = Math.min(length - 1, range.group(2).isEmpty() ? length : Long.parseLong(range.group(2)));
        if (first >= length) {
            throw new GcsRefusal(416, "requestedRangeNotSatisfiable", "The requested range cannot be satisfied.");
        }
        exchange.withHeader("Content-Range", "bytes " + first + "-" + last + "/" + length)
                .send(206, blob.bytes(), (int) first, (int) (last + 1 - first));
    }

    private void beginUpload(GcsExchange exchange, OptionalLong ifGeneration) throws IOException {
        byte[] body = exchange.body();
        if (exchange.parameter("uploadType").equals("resumable")) {
            String name = nameOf(exchange, body);
            bucket.check(name, ifGeneration);
            String id = UUID.randomUUID().toString();
            uploads.put(id, new Upload(name, ifGeneration));
            exchange.withHeader(
                            "Location",
                            "http://%s/upload/storage/v1/b/%s/o?uploadType=resumable&upload_id=%s"
                                    .formatted(exchange.header("Host"), BUCKET, id))
                    .send(200);
            return;
        }
        String boundary = "--" + exchange.header("Content-Type").replaceFirst(".*boundary=\"?([^\"]+).*", "$1");
        List<byte[]> parts = Stream.of(new String(body, ISO_8859_1).split(Pattern.quote(boundary), -1))
                .skip(1)
                .limit(2)
                .map(part -> part.substring(part.indexOf("\r\n\r\n") + 4, part.length() - 2)
                        .getBytes(ISO_8859_1))
                .toList();
        exchange.sendJson(200, describe(bucket.put(nameOf(exchange, parts.getFirst()), parts.getLast(), ifGeneration)));
    }

    private static String nameOf(GcsExchange exchange, byte[] metadata) throws IOException {
        String given = exchange.parameter("name");
        return given.isEmpty()
                ? GcsExchange.JSON.readTree(metadata).path("name").asText()
                : given;
    }

    private void continueUpload(GcsExchange exchange) throws IOException {
        Upload upload = uploads.get(exchange.parameter("upload_id"));
        Matcher chunk = CHUNK.matcher(exchange.header("Content-Range"));
        if (upload == null || !chunk.matches()) {
            throw new GcsRefusal(400, "invalid", "No such upload, or no such range of it");
        }
        byte[] body = exchange.body();
        synchronized (upload) {
            if (upload.result == null && chunk.group(1) != null) {
                // What was received before is passed over.
                int known = Math.min(body.length, upload.bytes.size() - Integer.parseInt(chunk.group(1)));
                upload.bytes.write(body, known, body.length - known);
            }
            if (upload.result == null && chunk.group(2).equals(Integer.toString(upload.bytes.size()))) {
                upload.result = describe(bucket.put(upload.name, upload.bytes.toByteArray(), upload.ifGeneration));
                upload.bytes = new ByteArrayOutputStream();
            }
            if (upload.result != null) {
                exchange.sendJson(200, upload.result);
                return;
            }
            if (upload.bytes.size() > 0) {
                exchange.withHeader("Range", "bytes=0-" + (upload.bytes.size() - 1));
            }
            exchange.send(RESUME_INCOMPLETE);
        }
    }

    @Override
    public int port() {
        return server.getAddress().getPort();
    }

    @Override
    public String locationOf(String name) {
        return "gs://" + name;
    }

    @Override
    public Map<String, String> settings(int through) {
        return Map.of(
                "fs.gs.storage.root.url", "http://127.0.0.1:" + through + "/",
                "fs.gs.auth.type", "UNAUTHENTICATED",
                "fs.gs.project.id", "dummy",
                "fs.gs.max.requests.per.batch", "1");
    }

    @Override
    public void close() {
        server.stop(0);
    }
}
