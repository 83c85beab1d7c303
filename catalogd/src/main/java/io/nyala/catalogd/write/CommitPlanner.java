package io.nyala.catalogd.write;

import static java.util.stream.Collectors.toMap;

import io.nyala.catalogd.metastore.WriteRecords;
import io.nyala.catalogd.write.Destination.Target;
import io.nyala.metadata.error.ErrorCode;
import io.nyala.metadata.error.NyalaException;
import io.nyala.metadata.filesystem.FileSystems;
import io.nyala.metadata.filesystem.WritableStore;
import io.nyala.metadata.listing.FileLister;
import io.nyala.metadata.table.FileDescriptor;
import io.nyala.metadata.table.PartitionDescriptor;
import io.nyala.metadata.table.PartitionNames;
import io.nyala.proto.CatalogProto.DdlRequest.CommitWrite;
import io.nyala.proto.JournalProto.Journal;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Path;

/** Works out all that one commit will do, and refuses what would do harm. It changes nothing. */
final class CommitPlanner {
    private final FileSystems fileSystems;
    private final FileLister lister;
    private final Destination destination;
    private final CommitWrite write;
    private final Path staging;
    private final boolean replaces;
    private final List<Target> targets;
    private final Overlaps overlaps;
    private final Map<Path, Boolean> directoryExists = new ConcurrentHashMap<>();

    CommitPlanner(
            FileSystems fileSystems, FileLister lister, Destination destination, CommitWrite write, Path staging) {
        this.fileSystems = fileSystems;
        this.lister = lister;
        this.destination = destination;
        this.write = write;
        this.staging = staging;
        replaces = write.getOverwrite() || write.getTruncate();
        targets = destination.targets(write);
        overlaps = new Overlaps(destination, targets);
    }

    /** The partitions whose rows change. None for a table without partitions. */
    List<PartitionDescriptor> changedPartitions() {
        return destination.isPartitioned() ? overlaps.readers() : List.of();
    }

    Journal.Builder plan(WriteRecords records) {
        overlaps.checkOtherPartitionsAreSpared(replaces);
        List<Path> sources = write.getPartitionsList().stream()
                .flatMap(files -> files.getSourcesList().stream())
                .map(Path::new)
                .toList();
        overlaps.checkAreOutside(sources);
        sources.stream()
                .map(Path::getParent)
                .distinct()
                .forEach(parent -> store(parent).checkWritable(parent));

        Map<String, FileDescriptor> staged =
                lister.list(staging.toString()).stream().collect(toMap(FileDescriptor::relativePath, file -> file));
        List<Journal.Partition> partitions = Parallel.map(targets, target -> plan(target, staged));
        overlaps.checkOtherTablesAreSpared(partitions, records);

        Journal.Builder journal = Journal.newBuilder()
                .setDatabase(destination.name().database())
                .setTable(destination.name().table())
                .setLocation(destination.location().toString())
                .setCreatesTable(write.hasCreateTable())
                .setReplaces(replaces)
                .setLoads(!sources.isEmpty())
                .addAllPartitions(partitions);
        directoryExists.entrySet().stream()
                .filter(directory -> !directory.getValue())
                .map(directory -> directory.getKey().toString())
                .sorted()
                .forEach(journal::addNewDirectories);
        NewContents.complete(journal, destination, changedPartitions());
        return journal;
    }

    private Journal.Partition plan(Target target, Map<String, FileDescriptor> staged) {
        Path directory = target.directory();
        List<FileDescriptor> old = lister.list(directory.toString());
        Journal.Partition.Builder partition = Journal.Partition.newBuilder()
                .addAllValues(PartitionNames.toStored(target.values()))
                .setDirectory(directory.toString())
                .setIsNew(target.isNew());
        target.files().getNamesList().forEach(name -> partition.addAdded(stagedFile(name, staged)));
        partition.addAllAdded(
                Parallel.map(target.files().getSourcesList(), source -> loadedFile(new Path(source), directory)));
        if (replaces && !old.isEmpty()) {
            // What cannot be deleted should fail the write while it can still be undone.
            old.stream()
                    .map(file -> new Path(directory + "/" + file.relativePath()).getParent())
                    .distinct()
                    .forEach(parent -> store(parent).checkWritable(parent));
            old.forEach(file ->
                    partition.addRemoved(describe(file.relativePath(), file.length(), file.modificationTime())));
            CommitFiles.oldSubdirectories(partition.build()).forEach(this::checkIsNoLink);
        }
        if (old.isEmpty() && (target.isNew() || partition.getAddedCount() > 0)) {
            findMissingDirectories(directory);
        }
        return partition
                .setContents(NewContents.of(target, replaces ? List.of() : old, partition.getAddedList()))
                .build();
    }

    private void checkIsNoLink(Path subdirectory) {
        if (store(subdirectory).isSpecial(subdirectory)) {
            throw new NyalaException(
                    ErrorCode.INVALID_QUERY,
                    "replacing the files of %s would delete those behind the symbolic link %s"
                            .formatted(destination.name(), subdirectory));
        }
    }

    private Journal.Addition stagedFile(String name, Map<String, FileDescriptor> staged) {
        FileDescriptor file = staged.get(name);
        if (file == null) {
            throw new NyalaException(ErrorCode.FILE_NOT_FOUND, "the staged file " + staging + "/" + name + " is gone");
        }
        return Journal.Addition.newBuilder()
                .setSource(describe(staging + "/" + name, file.length(), file.modificationTime()))
                .setName(name.substring(name.lastIndexOf('/') + 1))
                .build();
    }

    /** Even a file that is to be replaced keeps its name until the commit is over. */
    private Journal.Addition loadedFile(Path source, Path directory) {
        FileStatus file = store(source)
                .status(source)
                .orElseThrow(
                        () -> new NyalaException(ErrorCode.FILE_NOT_FOUND, "cannot load " + source + ": it is gone"));
        if (store(source).isSpecial(source)) {
            // A link that is moved may lead nowhere, or to a file that the load replaces.
            throw new NyalaException(
                    ErrorCode.INVALID_QUERY, "cannot load " + source + ": it is a symbolic link, a pipe or a device");
        }
        String name = source.getName();
        // A copy that breaks off may leave part of an object, which the undo must know to be its own.
        boolean isCopiedToObject =
                fileSystems.traits(directory).isObjectStore() && !store(source).isSameAs(store(directory));
        boolean needsOwnName = isCopiedToObject || store(directory).exists(new Path(directory + "/" + name));
        return Journal.Addition.newBuilder()
                .setSource(describe(source.toString(), file.getLen(), file.getModificationTime()))
                .setName(
                        needsOwnName
                                ? CommitFiles.uniqueName(name, write.getWrite().getId())
                                : name)
                .build();
    }

    private static Journal.File describe(String path, long length, long modificationTime) {
        return Journal.File.newBuilder()
                .setPath(path)
                .setLength(length)
                .setModificationTime(modificationTime)
                .build();
    }

    private void findMissingDirectories(Path directory) {
        if (!directoryExists.computeIfAbsent(directory, store(directory)::exists) && !directory.isRoot()) {
            findMissingDirectories(directory.getParent());
        }
    }

    private WritableStore store(Path path) {
        return WritableStore.of(fileSystems, path);
    }
}
