package io.nyala.catalogd.write;

import io.nyala.catalogd.metastore.Metastore;
import io.nyala.metadata.error.ErrorCode;
import io.nyala.metadata.error.NyalaException;
import io.nyala.metadata.filesystem.FileSystems;
import io.nyala.metadata.filesystem.WritableStore;
import io.nyala.metadata.listing.FileLister;
import io.nyala.metadata.table.ColumnDescriptor;
import io.nyala.metadata.table.FileDescriptor;
import io.nyala.metadata.table.PartitionNames;
import io.nyala.metadata.table.TableDescriptor;
import io.nyala.metadata.table.TableName;
import io.nyala.proto.CatalogProto.DdlRequest;
import io.nyala.proto.CatalogProto.DdlRequest.CommitWrite;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.hadoop.fs.Path;

/** Commits writes. The caller keeps loads and other commits of the table away meanwhile. */
public final class WriteCommitter {
    private static final String STATISTICS_ARE_ACCURATE = "COLUMN_STATS_ACCURATE";

    private final Metastore metastore;
    private final FileSystems fileSystems;
    private final FileLister lister;

    public WriteCommitter(Metastore metastore, FileSystems fileSystems, FileLister lister) {
        this.metastore = metastore;
        this.fileSystems = fileSystems;
        this.lister = lister;
    }

    public void commit(TableName name, CommitWrite write) {
        TableDescriptor table = metastore.table(name, /* version= */ 0);
        Path staging = new Path(write.getStagingDirectory());
        if (!new Path(table.location()).equals(staging.getParent())) {
            throw new NyalaException(ErrorCode.FILE_CHANGED, name + " has moved while it was being written");
        }
        Map<List<Optional<String>>, String> locations = locations(table);
        FileSwap swap = new FileSwap(WritableStore.of(fileSystems, staging), staging.suffix(".replaced"));
        List<DdlRequest.Partition> added = new ArrayList<>();
        for (CommitWrite.Files files : write.getPartitionsList()) {
            List<Optional<String>> values = files.getValuesList().stream()
                    .map(value -> value.hasText() ? Optional.of(value.getText()) : Optional.<String>empty())
                    .toList();
            String location = locations.get(values);
            if (location == null) {
                List<String> keys = table.partitionColumns().stream().map(ColumnDescriptor::name).toList();
                location = table.location() + "/" + PartitionNames.of(keys, values);
                added.add(DdlRequest.Partition.newBuilder()
                        .addAllValues(files.getValuesList())
                        .setLocation(location)
                        .build());
            }
            checkSameStore(staging, new Path(location));
            for (String file : files.getNamesList()) {
                swap.add(new Path(staging, file), new Path(location));
            }
            for (FileDescriptor old : write.getOverwrite() ? lister.list(location) : List.<FileDescriptor>of()) {
                swap.remove(new Path(location + "/" + old.relativePath()));
            }
        }
        // Hive answers queries from statistics that are marked accurate.
        if (table.properties().containsKey(STATISTICS_ARE_ACCURATE)) {
            metastore.alter(name, DdlRequest.Alter.newBuilder().addUnsetProperties(STATISTICS_ARE_ACCURATE).build());
        }
        swap.run(() -> {
            if (!added.isEmpty()) {
                metastore.addPartitions(name, added, /* ifNotExists= */ true);
            }
        });
    }

    private Map<List<Optional<String>>, String> locations(TableDescriptor table) {
        if (!table.isPartitioned()) {
            return Map.of(List.of(), table.location());
        }
        Map<List<Optional<String>>, String> locations = new HashMap<>();
        metastore.partitions(table).forEach(partition -> locations.put(partition.values(), partition.location()));
        return locations;
    }

    private void checkSameStore(Path staging, Path partition) {
        if (!fileSystems.forPath(staging).getUri().equals(fileSystems.forPath(partition).getUri())) {
            throw new NyalaException(
                    ErrorCode.NOT_SUPPORTED,
                    "cannot write the partition at " + partition + ", which is on another file system than its table");
        }
    }
}
