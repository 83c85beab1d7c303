package io.nyala.metadata.wire;

import io.nyala.metadata.table.FileDescriptor;
import io.nyala.metadata.table.PartitionDescriptor;
import io.nyala.metadata.table.TableSnapshot;
import io.nyala.proto.CatalogProto.PartitionMetadata;
import io.nyala.proto.CatalogProto.TablePiece;
import java.util.function.Consumer;

/** Cuts a table of any size into messages that are far below gRPC's limit. */
public final class TablePieceWriter {
    static final int PIECE_BYTES = 256 << 10;

    private final Consumer<TablePiece> output;
    private final TablePiece.Builder piece = TablePiece.newBuilder();
    private int bytes;

    private TablePieceWriter(Consumer<TablePiece> output) {
        this.output = output;
    }

    public static void write(TableSnapshot snapshot, Consumer<TablePiece> output) {
        TablePieceWriter writer = new TablePieceWriter(output);
        writer.piece.setServiceId(snapshot.serviceId()).setTable(TableCodec.encode(snapshot.table()));
        snapshot.partitions().forEach(writer::add);
        writer.flush();
    }

    private void add(PartitionDescriptor partition) {
        if (bytes >= PIECE_BYTES) {
            flush();
        }
        PartitionMetadata header = header(partition);
        bytes += header.getSerializedSize();
        PartitionMetadata.Builder part = header.toBuilder();
        for (FileDescriptor file : partition.files()) {
            if (bytes >= PIECE_BYTES) {
                piece.addPartitions(part);
                flush();
                part = PartitionMetadata.newBuilder().setContinued(true);
            }
            PartitionMetadata.File message = encode(file);
            part.addFiles(message);
            bytes += message.getSerializedSize();
        }
        piece.addPartitions(part);
    }

    private void flush() {
        output.accept(piece.build());
        piece.clear();
        bytes = 0;
    }

    private static PartitionMetadata header(PartitionDescriptor partition) {
        PartitionMetadata.Builder header = PartitionMetadata.newBuilder()
                .setLocation(partition.location())
                .setFormat(partition.format().name())
                .addAllValues(TableCodec.encodeValues(partition.values()))
                .putAllSerdeProperties(partition.serdeProperties());
        partition.rowCount().ifPresent(header::setRowCount);
        return header.build();
    }

    private static PartitionMetadata.File encode(FileDescriptor file) {
        PartitionMetadata.File.Builder message = PartitionMetadata.File.newBuilder()
                .setRelativePath(file.relativePath())
                .setLength(file.length())
                .setModificationTime(file.modificationTime());
        for (FileDescriptor.Block block : file.blocks()) {
            PartitionMetadata.Block.Builder located =
                    message.addBlocksBuilder().setOffset(block.offset()).setLength(block.length());
            for (FileDescriptor.Replica replica : block.replicas()) {
                located.addReplicasBuilder().setHost(replica.host()).setAddress(replica.address());
            }
        }
        return message.build();
    }
}
