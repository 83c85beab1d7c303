package io.nyala.metadata.table;

import com.google.protobuf.ByteString;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;

/**
 * A directory of a table's files, or a piece of a scan that a table's source has planned.
 *
 * @param values one for each partition column, as text that is yet to be cast to the column's type; empty for NULL
 * @param rowCount from the partition's statistics
 * @param cacheReplication how many DataNodes are to keep each block in memory
 * @param detail what a source tells its reader about the piece
 */
public record PartitionDescriptor(
        List<Optional<String>> values,
        String location,
        FileFormat format,
        List<FileDescriptor> files,
        OptionalLong rowCount,
        Map<String, String> serdeProperties,
        int cacheReplication,
        ByteString detail) {
    /** The properties of a table or partition that is cached, as Impala names them. */
    public static final String CACHE_DIRECTIVE = "cache_directive_id";

    public static final String CACHE_REPLICATION = "cache_replication";

    public PartitionDescriptor {
        values = List.copyOf(values);
        files = List.copyOf(files);
        serdeProperties = Map.copyOf(serdeProperties);
    }

    /** A partition that is not cached. */
    public PartitionDescriptor(
            List<Optional<String>> values,
            String location,
            FileFormat format,
            List<FileDescriptor> files,
            OptionalLong rowCount,
            Map<String, String> serdeProperties) {
        this(values, location, format, files, rowCount, serdeProperties, 0, ByteString.EMPTY);
    }

    /** A partition whose format needs no properties. */
    public PartitionDescriptor(
            List<Optional<String>> values,
            String location,
            FileFormat format,
            List<FileDescriptor> files,
            OptionalLong rowCount) {
        this(values, location, format, files, rowCount, Map.of());
    }

    public PartitionDescriptor withFiles(List<FileDescriptor> listed) {
        return new PartitionDescriptor(
                values, location, format, listed, rowCount, serdeProperties, cacheReplication, detail);
    }

    public PartitionDescriptor withDetail(ByteString other) {
        return new PartitionDescriptor(
                values, location, format, files, rowCount, serdeProperties, cacheReplication, other);
    }

    public PartitionDescriptor withRowCount(long rows) {
        return new PartitionDescriptor(
                values, location, format, files, OptionalLong.of(rows), serdeProperties, cacheReplication, detail);
    }

    /** The full URI of one of this partition's files, in the unescaped form that Hadoop's {@code Path} takes. */
    public String pathOf(FileDescriptor file) {
        return location.endsWith("/") ? location + file.relativePath() : location + "/" + file.relativePath();
    }

    public long totalBytes() {
        return files.stream().mapToLong(FileDescriptor::length).sum();
    }

    /** What the properties of a table or partition say. */
    public static int cacheReplication(Map<String, String> properties) {
        String replication = properties.getOrDefault(CACHE_REPLICATION, "");
        return !properties.containsKey(CACHE_DIRECTIVE)
                ? 0
                : replication.matches("[1-9]\\d{0,3}") ? Integer.parseInt(replication) : 1;
    }
}
