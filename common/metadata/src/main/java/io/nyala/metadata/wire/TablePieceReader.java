package io.nyala.metadata.wire;

import io.nyala.metadata.error.NyalaException;
import io.nyala.metadata.table.FileDescriptor;
import io.nyala.metadata.table.FileDescriptor.Block;
import io.nyala.metadata.table.FileDescriptor.Replica;
import io.nyala.metadata.table.FileFormat;
import io.nyala.metadata.table.PartitionDescriptor;
import io.nyala.metadata.table.TableSnapshot;
import io.nyala.proto.CatalogProto.PartitionMetadata;
import io.nyala.proto.CatalogProto.TablePiece;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Puts together what a {@link TablePieceWriter} has cut up. */
public final class TablePieceReader {
    private final List<PartitionDescriptor> partitions = new ArrayList<>();
    private final List<FileDescriptor> files = new ArrayList<>();
    private final Map<PartitionMetadata.Replica, Replica> sharedReplicas = new HashMap<>();
    private @Nullable PartitionMetadata header;

    private TablePieceReader() {}

    /** Throws the error that catalogd sent in the table's place, if any. */
    public static TableSnapshot read(Iterator<TablePiece> pieces) {
        TablePieceReader reader = new TablePieceReader();
        TablePiece first = pieces.next();
        reader.add(first);
        pieces.forEachRemaining(reader::add);
        if (first.hasError()) {
            throw NyalaException.fromProto(first.getError());
        }
        reader.endPartition();
        return new TableSnapshot(first.getServiceId(), TableCodec.decode(first.getTable()), reader.partitions);
    }

    private void add(TablePiece piece) {
        for (PartitionMetadata part : piece.getPartitionsList()) {
            if (!part.getContinued()) {
                endPartition();
                header = part;
            }
            part.getFilesList().forEach(file -> files.add(decodeFile(file)));
        }
    }

    private void endPartition() {
        if (header != null) {
            partitions.add(new PartitionDescriptor(
                    TableCodec.decodeValues(header.getValuesList()),
                    header.getLocation(),
                    FileFormat.valueOf(header.getFormat()),
                    files,
                    TableCodec.optional(header.hasRowCount(), header.getRowCount()),
                    header.getSerdePropertiesMap()));
            files.clear();
        }
    }

    private FileDescriptor decodeFile(PartitionMetadata.File file) {
        List<Block> blocks =
                file.getBlocksList().stream().map(this::decodeBlock).toList();
        return new FileDescriptor(file.getRelativePath(), file.getLength(), file.getModificationTime(), blocks);
    }

    private Block decodeBlock(PartitionMetadata.Block block) {
        List<Replica> replicas = block.getReplicasList().stream()
                .map(replica -> sharedReplicas.computeIfAbsent(
                        replica, _ -> new Replica(replica.getHost(), replica.getAddress())))
                .toList();
        return new Block(block.getOffset(), block.getLength(), replicas);
    }
}
