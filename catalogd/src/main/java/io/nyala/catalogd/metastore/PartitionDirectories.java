package io.nyala.catalogd.metastore;

import static io.nyala.metadata.filesystem.FileSystemTraits.canonical;

import io.nyala.metadata.table.PartitionDescriptor;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.hadoop.fs.Path;

/** Where some partitions lie. A location may be any directory, so one partition's files may be another's too. */
public final class PartitionDirectories {
    private final Map<Path, PartitionDescriptor> at = new HashMap<>();
    private final Map<Path, PartitionDescriptor> below = new HashMap<>();
    /** Finding a parent parses a URI, and thousands of partitions share theirs. */
    private final Map<Path, Optional<PartitionDescriptor>> holders = new HashMap<>();

    public PartitionDirectories(List<PartitionDescriptor> partitions) {
        for (PartitionDescriptor partition : partitions) {
            Path directory = canonical(new Path(partition.location()));
            at.putIfAbsent(directory, partition);
            Path parent = directory.getParent();
            while (parent != null && below.putIfAbsent(parent, partition) == null) {
                parent = parent.getParent();
            }
        }
    }

    /** One that lies somewhere in the directory, but not at it. */
    public Optional<PartitionDescriptor> below(Path directory) {
        return Optional.ofNullable(below.get(canonical(directory)));
    }

    /** One that would lose its files if the directory were deleted. */
    public Optional<PartitionDescriptor> atOrBelow(Path directory) {
        return Optional.ofNullable(at.get(canonical(directory))).or(() -> below(directory));
    }

    /** One that reads the files of the directory. */
    public Optional<PartitionDescriptor> atOrAbove(Path place) {
        Path directory = canonical(place);
        if (at.containsKey(directory) || directory.isRoot()) {
            return Optional.ofNullable(at.get(directory));
        }
        return holders.computeIfAbsent(
                directory.getParent(),
                parent ->
                        upwardsFrom(parent).filter(at::containsKey).findFirst().map(at::get));
    }

    /** Every directory that holds one of these, however deep. */
    public static Set<Path> above(Collection<Path> directories) {
        Set<Path> above = new HashSet<>();
        for (Path directory : directories) {
            Path parent = directory.getParent();
            while (parent != null && above.add(parent)) {
                parent = parent.getParent();
            }
        }
        return above;
    }

    /** The directory, and then each that holds it. */
    private static Stream<Path> upwardsFrom(Path directory) {
        return Stream.iterate(directory, Objects::nonNull, Path::getParent);
    }
}
