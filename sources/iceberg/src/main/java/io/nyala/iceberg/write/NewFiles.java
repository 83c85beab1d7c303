package io.nyala.iceberg.write;

import io.nyala.columns.memory.MemoryTracker;
import io.nyala.iceberg.Receipt;
import io.nyala.iceberg.TableDetail;
import io.nyala.iceberg.WriteSettings;
import io.nyala.metadata.error.NyalaException;
import io.nyala.metadata.filesystem.FileSystems;
import io.nyala.metadata.filesystem.WritableStore;
import io.nyala.storage.write.StagedFile;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Stream;
import org.apache.hadoop.fs.Path;
import org.apache.iceberg.LocationProviders;
import org.apache.iceberg.MetadataColumns;
import org.apache.iceberg.MetricsConfig;
import org.apache.iceberg.PartitionSpec;
import org.apache.iceberg.Schema;
import org.apache.iceberg.SortOrder;
import org.apache.iceberg.io.LocationProvider;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The files of one writer. They are written where they will stay, since no reader sees what no snapshot names. */
final class NewFiles implements AutoCloseable {
    private static final Logger log = LoggerFactory.getLogger(NewFiles.class);
    private static final Schema PATH_AND_POSITION =
            new Schema(MetadataColumns.DELETE_FILE_PATH, MetadataColumns.DELETE_FILE_POS);

    /** Small files are stored side by side, because the store's latency is all that they cost. */
    private static final int MAX_CLOSING_FILES = 8;

    private static final int BYTES_PER_RECEIPT = 512;
    private static final int BYTES_PER_SUMMARY = 128;

    private final FileSystems fileSystems;
    private final Map<String, String> properties;
    private final PartitionSpec spec;
    private final LocationProvider locations;
    private final MemoryTracker memory;
    private final String prefix;
    private final List<String> paths = new ArrayList<>();
    private final Set<NewFile> open = new HashSet<>();
    private final Deque<NewFile> closing = new ArrayDeque<>();
    private final List<Receipt> receipts = new ArrayList<>();
    private boolean isFinished;

    NewFiles(FileSystems fileSystems, TableDetail table, String writeId, MemoryTracker memory) {
        this.fileSystems = fileSystems;
        this.memory = memory;
        properties = table.properties();
        spec = table.spec();
        locations = LocationProviders.locationsFor(table.location(), properties);
        prefix = writeId + "-" + HexFormat.of().toHexDigits(UUID.randomUUID().getLeastSignificantBits()) + "-";
    }

    NewFile createData(Partition partition) {
        WriteSettings settings = WriteSettings.ofData(properties);
        String name = settings.format().addExtension(prefix + paths.size());
        return create(
                new NewFile.Plan(
                        spec.isPartitioned()
                                ? locations.newDataLocation(spec, partition, name)
                                : locations.newDataLocation(name),
                        settings,
                        spec,
                        partition,
                        null,
                        MetricsConfig.from(properties, spec.schema(), SortOrder.unsorted())),
                spec.schema());
    }

    NewFile createDeletes(String dataFile) {
        WriteSettings settings = WriteSettings.ofDeletes(properties);
        String name = settings.format().addExtension(prefix + paths.size() + "-deletes");
        return create(
                new NewFile.Plan(
                        locations.newDataLocation(name),
                        settings,
                        PartitionSpec.unpartitioned(),
                        Partition.NONE,
                        dataFile,
                        MetricsConfig.forPositionDelete()),
                PATH_AND_POSITION);
    }

    private NewFile create(NewFile.Plan plan, Schema schema) {
        Path path = new Path(plan.path());
        if (!fileSystems.traits(path).isObjectStore()) {
            WritableStore.of(fileSystems, path).makeDirectories(path.getParent());
        }
        paths.add(plan.path());
        NewFile file = new NewFile(
                plan,
                schema,
                new StagedFile(fileSystems, path.getParent().toString(), path.getName(), memory),
                memory.child("a file"));
        open.add(file);
        return file;
    }

    void end(NewFile file) {
        Receipt receipt = file.finish();
        open.remove(file);
        closing.add(file);
        memory.reserve(
                BYTES_PER_RECEIPT + (long) BYTES_PER_SUMMARY * receipt.fields().size());
        receipts.add(receipt);
        awaitAllBut(memory.headroom() > receipt.length() ? MAX_CLOSING_FILES : 0);
    }

    private void awaitAllBut(int count) {
        for (; closing.size() > count; closing.removeFirst()) {
            closing.getFirst().awaitStore();
        }
    }

    List<Receipt> finish() {
        awaitAllBut(0);
        isFinished = true;
        return receipts;
    }

    @Override
    public void close() {
        if (isFinished) {
            return;
        }
        // A cancelled statement's thread is interrupted, and a store would refuse its calls.
        boolean wasInterrupted = Thread.interrupted();
        try {
            Stream.concat(open.stream(), closing.stream()).forEach(NewFile::abandon);
            paths.stream()
                    .map(Path::new)
                    .forEach(path -> WritableStore.of(fileSystems, path).delete(path));
        } catch (NyalaException e) {
            log.warn("Files of a failed write stay behind, outside their table: {}", e.getMessage());
        } finally {
            if (wasInterrupted) {
                Thread.currentThread().interrupt();
            }
        }
    }
}
