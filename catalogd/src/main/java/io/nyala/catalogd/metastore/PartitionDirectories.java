package io.nyala.catalogd.metastore;

import io.nyala.metadata.table.PartitionDescriptor;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.hadoop.fs.Path;

/** Where some partitions lie. A location may be any directory, so one partition's files may be another's too. */
public final class PartitionDirectories {
    private final Map<Path, PartitionDescriptor> at = new HashMap<>();
    private final Map<Path, PartitionDescriptor> below = new HashMap<>();

    public PartitionDirectories(List<PartitionDescriptor> partitions) {
        for (PartitionDescriptor partition : partitions) {
            Path directory = new Path(partition.location());
            at.putIfAbsent(directory, partition);
            upwardsFrom(directory).skip(1).forEach(parent -> below.putIfAbsent(parent, partition));
        }
    }

    /** One that lies somewhere in the directory, but not at it. */
    public Optional<PartitionDescriptor> below(Path directory) {
        return Optional.ofNullable(below.get(directory));
    }

    /** One that would lose its files if the directory were deleted. */
    public Optional<PartitionDescriptor> atOrBelow(Path directory) {
        return Optional.ofNullable(at.get(directory)).or(() -> below(directory));
    }

    /** One that reads the files of the directory. */
    public Optional<PartitionDescriptor> atOrAbove(Path directory) {
        return upwardsFrom(directory).filter(at::containsKey).findFirst().map(at::get);
    }

    /** The directory, and then each that holds it. */
    public static Stream<Path> upwardsFrom(Path directory) {
        return Stream.iterate(directory, Objects::nonNull, Path::getParent);
    }
}
