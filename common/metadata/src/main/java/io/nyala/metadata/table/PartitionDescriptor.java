package io.nyala.metadata.table;

import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;

/**
 * A directory of a table's files.
 *
 * @param values one for each partition column, as text that is yet to be cast to the column's type; empty for NULL
 * @param rowCount from the partition's statistics
 */
public record PartitionDescriptor(
        List<Optional<String>> values,
        String location,
        FileFormat format,
        List<FileDescriptor> files,
        OptionalLong rowCount) {

    public PartitionDescriptor {
        values = List.copyOf(values);
        files = List.copyOf(files);
    }

    /** The full URI of one of this partition's files, in the unescaped form that Hadoop's {@code Path} takes. */
    public String pathOf(FileDescriptor file) {
        return location.endsWith("/") ? location + file.relativePath() : location + "/" + file.relativePath();
    }

    public long totalBytes() {
        return files.stream().mapToLong(FileDescriptor::length).sum();
    }
}
