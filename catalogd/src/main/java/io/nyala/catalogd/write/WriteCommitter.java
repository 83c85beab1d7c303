package io.nyala.catalogd.write;

import static java.util.stream.Collectors.toSet;

import io.nyala.catalogd.metastore.Metastore;
import io.nyala.catalogd.metastore.PartitionDirectories;
import io.nyala.metadata.error.ErrorCode;
import io.nyala.metadata.error.NyalaException;
import io.nyala.metadata.filesystem.FileSystems;
import io.nyala.metadata.filesystem.WritableStore;
import io.nyala.metadata.listing.FileLister;
import io.nyala.metadata.table.ColumnDescriptor;
import io.nyala.metadata.table.PartitionDescriptor;
import io.nyala.metadata.table.PartitionNames;
import io.nyala.metadata.table.TableDescriptor;
import io.nyala.metadata.table.TableName;
import io.nyala.metadata.wire.TableCodec;
import io.nyala.proto.CatalogProto.DdlRequest;
import io.nyala.proto.CatalogProto.DdlRequest.CommitWrite;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.apache.hadoop.fs.Path;

/** Commits writes. The caller keeps loads and other commits of the table away meanwhile. */
public final class WriteCommitter {
    private final Metastore metastore;
    private final FileSystems fileSystems;
    private final FileLister lister;

    public WriteCommitter(Metastore metastore, FileSystems fileSystems, FileLister lister) {
        this.metastore = metastore;
        this.fileSystems = fileSystems;
        this.lister = lister;
    }

    /** A partition that the write changes. A table without partitions is one, with no values. */
    private record Target(List<Optional<String>> values, Path directory, List<String> files, boolean isNew) {}

    public void commit(TableName name, CommitWrite write) {
        TableDescriptor table = metastore.table(name, /* version= */ 0);
        table.checkReadable();
        Path staging = new Path(write.getStagingDirectory());
        if (!new Path(table.location()).equals(staging.getParent())) {
            throw new NyalaException(ErrorCode.FILE_CHANGED, name + " has moved while it was being written");
        }
        List<PartitionDescriptor> existing = table.isPartitioned() ? metastore.partitions(table) : List.of();
        List<Target> targets = targets(table, existing, write);
        boolean replaces = write.getOverwrite() || write.getTruncate();
        checkOthersAreSpared(table, existing, targets, replaces);

        FileSwap swap = new FileSwap(WritableStore.of(fileSystems, staging), staging.suffix(".replaced"));
        for (Target target : targets) {
            checkSameStore(staging, target.directory());
            target.files().forEach(file -> swap.add(new Path(staging, file), target.directory()));
            if (replaces) {
                lister.list(target.directory().toString())
                        .forEach(old -> swap.remove(new Path(target.directory() + "/" + old.relativePath())));
            }
        }
        metastore.prepareWrite(name, changed(existing, targets));
        swap.run(() -> register(name, targets));
    }

    private static List<Target> targets(TableDescriptor table, List<PartitionDescriptor> existing, CommitWrite write) {
        Map<List<Optional<String>>, Path> directories = new HashMap<>();
        existing.forEach(partition -> directories.put(partition.values(), new Path(partition.location())));
        if (!table.isPartitioned()) {
            directories.put(List.of(), new Path(table.location()));
        }
        List<Target> targets = new ArrayList<>();
        if (write.getTruncate()) {
            directories.forEach((values, directory) -> targets.add(new Target(values, directory, List.of(), false)));
        }
        for (CommitWrite.Files files : write.getPartitionsList()) {
            List<Optional<String>> values = TableCodec.decodeValues(files.getValuesList());
            Path known = directories.get(values);
            Path directory = known != null ? known : new Path(table.location() + "/" + nameOf(table, values));
            targets.add(new Target(values, directory, files.getNamesList(), known == null));
        }
        return targets;
    }

    /** Partitions that were given the very same location are meant to change together. No others are. */
    private static void checkOthersAreSpared(
            TableDescriptor table, List<PartitionDescriptor> existing, List<Target> targets, boolean replaces) {
        Set<Path> written = targets.stream().map(Target::directory).collect(toSet());
        PartitionDirectories all = new PartitionDirectories(existing);
        PartitionDirectories others = new PartitionDirectories(existing.stream()
                .filter(partition -> !written.contains(new Path(partition.location())))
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
                                        nameOf(table, target.values()),
                                        directory,
                                        nameOf(table, harmed.get().values()),
                                        harmed.get().location()));
            }
        }
    }

    /** Those that read a directory that the write changes, whether it names them or not. */
    private static List<PartitionDescriptor> changed(List<PartitionDescriptor> existing, List<Target> targets) {
        Set<Path> readers = targets.stream()
                .flatMap(target -> PartitionDirectories.upwardsFrom(target.directory()))
                .collect(toSet());
        return existing.stream()
                .filter(partition -> readers.contains(new Path(partition.location())))
                .toList();
    }

    /** Fails if another engine has just added one of the new partitions, since that may lie elsewhere. */
    private void register(TableName name, List<Target> targets) {
        List<DdlRequest.Partition> added = targets.stream()
                .filter(Target::isNew)
                .map(target -> DdlRequest.Partition.newBuilder()
                        .addAllValues(TableCodec.encodeValues(target.values()))
                        .setLocation(target.directory().toString())
                        .build())
                .toList();
        if (!added.isEmpty()) {
            metastore.addPartitions(name, added, /* ifNotExists= */ false);
        }
    }

    private static String nameOf(TableDescriptor table, List<Optional<String>> values) {
        return PartitionNames.of(
                table.partitionColumns().stream().map(ColumnDescriptor::name).toList(), values);
    }

    private void checkSameStore(Path staging, Path partition) {
        if (!fileSystems
                .forPath(staging)
                .getUri()
                .equals(fileSystems.forPath(partition).getUri())) {
            throw new NyalaException(
                    ErrorCode.NOT_SUPPORTED,
                    "cannot write the partition at " + partition + ", which is on another file system than its table");
        }
    }
}
