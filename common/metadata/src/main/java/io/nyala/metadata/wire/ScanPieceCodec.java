package io.nyala.metadata.wire;

import io.nyala.metadata.cache.PackedFiles;
import io.nyala.metadata.error.NyalaException;
import io.nyala.metadata.table.FileDescriptor;
import io.nyala.metadata.table.PartitionDescriptor;
import io.nyala.proto.CatalogProto.ScanPieces;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.IntStream;

/** The pieces that a source has planned, to and from messages that are far below gRPC's limit. */
public final class ScanPieceCodec {
    private static final int FILES_AT_ONCE = 1000;

    private ScanPieceCodec() {}

    public static void write(List<PartitionDescriptor> pieces, Consumer<ScanPieces> output) {
        ScanPieces.Builder message = ScanPieces.newBuilder();
        int bytes = 0;
        for (PartitionDescriptor piece : pieces) {
            List<FileDescriptor> files = piece.files();
            for (int from = 0; from == 0 || from < files.size(); from += FILES_AT_ONCE) {
                if (bytes >= TablePieceWriter.PIECE_BYTES) {
                    output.accept(message.build());
                    message.clear();
                    bytes = 0;
                }
                ScanPieces.Piece.Builder part = message.addPiecesBuilder()
                        .setFiles(PackedFiles.of(files.subList(from, Math.min(files.size(), from + FILES_AT_ONCE)))
                                .bytes());
                if (from == 0) {
                    part.setPartition(PartitionCodec.encode(piece));
                }
                bytes += part.build().getSerializedSize();
            }
        }
        output.accept(message.build());
    }

    /** Throws the error that catalogd sent in their place, if any. */
    public static List<PartitionDescriptor> read(Iterator<ScanPieces> stream) {
        List<ScanPieces> messages = new ArrayList<>();
        stream.forEachRemaining(messages::add);
        List<PartitionDescriptor> pieces = new ArrayList<>();
        List<List<FileDescriptor>> files = new ArrayList<>();
        for (ScanPieces message : messages) {
            if (message.hasError()) {
                throw NyalaException.fromProto(message.getError());
            }
            for (ScanPieces.Piece part : message.getPiecesList()) {
                if (part.hasPartition()) {
                    pieces.add(PartitionCodec.decode(part.getPartition()));
                    files.add(new ArrayList<>());
                }
                files.getLast().addAll(new PackedFiles(part.getFiles()).unpack());
            }
        }
        return IntStream.range(0, pieces.size())
                .mapToObj(i -> pieces.get(i).withFiles(files.get(i)))
                .toList();
    }
}
