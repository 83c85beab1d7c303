package io.nyala.catalogd.write;

import static io.nyala.metadata.filesystem.FileSystemTraits.canonical;
import static java.util.stream.Collectors.toSet;

import io.nyala.catalogd.metastore.PartitionDirectories;
import io.nyala.catalogd.metastore.WriteRecords;
import io.nyala.catalogd.write.Destination.Target;
import io.nyala.metadata.error.ErrorCode;
import io.nyala.metadata.error.NyalaException;
import io.nyala.metadata.filesystem.FileSystemTraits;
import io.nyala.metadata.listing.HiddenFiles;
import io.nyala.metadata.table.PartitionDescriptor;
import io.nyala.proto.JournalProto.Journal;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.apache.hadoop.fs.Path;

/**
 * Refuses a write that would change more than it names. A location may be any directory, and is read with all that
 * lies below it. Tables or partitions that were given the very same location are meant to change together.
 */
record Overlaps(Destination destination, List<Target> targets) {
    void checkOtherPartitionsAreSpared(boolean replaces) {
        Set<Path> written = directories();
        PartitionDirectories all = new PartitionDirectories(destination.existing());
        PartitionDirectories others = new PartitionDirectories(destination.existing().stream()
                .filter(partition -> !written.contains(canonical(new Path(partition.location()))))
                .toList());
        for (Target target : targets) {
            Path directory = target.directory();
            Optional<PartitionDescriptor> harmed = target.isNew()
                    ? all.below(directory).or(() -> all.atOrAbove(directory))
                    : others.below(directory).filter(_ -> replaces);
            if (harmed.isPresent()) {
                throw new NyalaException(
                        ErrorCode.INVALID_QUERY,
                        "writing the partition %s at %s would also change the partition %s at %s"
                                .formatted(
                                        destination.nameOf(target.values()),
                                        directory,
                                        destination.nameOf(harmed.get().values()),
                                        harmed.get().location()));
            }
        }
    }

    /** Asks the metastore only if files in subdirectories are to go, which is rare. */
    void checkOtherTablesAreSpared(List<Journal.Partition> partitions, WriteRecords records) {
        Set<Path> subdirectories = new HashSet<>();
        for (Journal.Partition partition : partitions) {
            subdirectories.addAll(CommitFiles.oldSubdirectories(partition));
        }
        if (!subdirectories.isEmpty()) {
            records.otherTableAt(destination.name(), subdirectories).ifPresent(other -> {
                throw new NyalaException(
                        ErrorCode.INVALID_QUERY,
                        "replacing the files of %s would also delete those of %s at %s"
                                .formatted(destination.name(), other.table(), other.location()));
            });
        }
    }

    /** Moving one of the table's own files would take rows out of it before the commit. */
    void checkAreOutside(List<Path> sources) {
        Set<Path> read = destination.existing().stream()
                .map(partition -> canonical(new Path(partition.location())))
                .collect(toSet());
        for (Path source : sources) {
            for (Path parent = canonical(source).getParent(); parent != null; parent = parent.getParent()) {
                if (read.contains(parent)) {
                    throw new NyalaException(
                            ErrorCode.INVALID_QUERY,
                            "cannot load " + source + ": it is a file of " + destination.name() + " already");
                }
                if (HiddenFiles.isHiddenDirectory(parent.getName())) {
                    break;
                }
            }
        }
    }

    /** The partitions that read a directory that the write changes, whether it names them or not. */
    List<PartitionDescriptor> readers() {
        Set<Path> above = new HashSet<>(directories());
        above.addAll(PartitionDirectories.above(above));
        return destination.existing().stream()
                .filter(partition -> above.contains(canonical(new Path(partition.location()))))
                .toList();
    }

    private Set<Path> directories() {
        return targets.stream()
                .map(Target::directory)
                .map(FileSystemTraits::canonical)
                .collect(toSet());
    }
}
