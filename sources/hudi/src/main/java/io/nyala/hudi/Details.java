package io.nyala.hudi;

import com.fasterxml.jackson.databind.ObjectMapper;
import com.google.protobuf.ByteString;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;

/** What catalogd tells the executors, as JSON. */
public final class Details {
    private static final ObjectMapper JSON = new ObjectMapper();

    /**
     * Of a table's state.
     *
     * @param timeline names the timeline that {@code commits} were taken from
     * @param prefix the directory below {@code basePath} at which the table is located, or empty
     * @param schema in Avro's terms, with Hudi's own fields; empty unless logs are merged
     */
    public record Table(String basePath, String prefix, String timeline, Commits commits, String schema) {
        public boolean mergesLogs() {
            return !schema.isEmpty();
        }
    }

    /**
     * Of a file group with logs, which is two pieces: the base file less the rows that the logs replace, and the rows
     * of the logs. A piece without logs has no detail.
     *
     * @param base none or one
     */
    public record Slice(String partition, List<File> base, List<File> logs) {}

    /** As it was listed. */
    public record File(String path, long length, long modificationTime, String version) {}

    private Details() {}

    public static ByteString encode(Record detail) {
        try {
            return ByteString.copyFrom(JSON.writeValueAsBytes(detail));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    public static <T extends Record> T decode(ByteString bytes, Class<T> type) {
        try {
            return JSON.readValue(bytes.newInput(), type);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
