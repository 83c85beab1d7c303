package io.nyala.hudi.catalog;

import com.google.protobuf.ByteString;
import io.nyala.hudi.Details;
import io.nyala.metadata.error.ErrorCode;
import io.nyala.metadata.error.NyalaException;
import io.nyala.metadata.table.FileDescriptor;
import io.nyala.metadata.table.FileFormat;
import io.nyala.metadata.table.PartitionDescriptor;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.stream.Stream;

/** Collects the pieces of one scan. */
final class Pieces {
    private final boolean mergesLogs;
    private final List<PartitionDescriptor> pieces = new ArrayList<>();

    Pieces(boolean mergesLogs) {
        this.mergesLogs = mergesLogs;
    }

    /** The file groups without logs are plain files. */
    void add(List<Optional<String>> values, String partition, String location, List<Slice> slices) {
        Map<FileFormat, List<FileDescriptor>> plain = new EnumMap<>(FileFormat.class);
        for (Slice slice : slices) {
            if (!mergesLogs || slice.logs().isEmpty()) {
                slice.base()
                        .ifPresent(base -> plain.computeIfAbsent(formatOf(base), _ -> new ArrayList<>())
                                .add(base));
                continue;
            }
            ByteString detail = Details.encode(new Details.Slice(
                    partition, describe(location, slice.base().stream()), describe(location, slice.logs().stream())));
            slice.base()
                    .ifPresent(base -> pieces.add(piece(values, location, formatOf(base), List.of(base))
                            .withDetail(detail)));
            pieces.add(piece(values, location, FileFormat.AVRO, List.of(standIn(slice)))
                    .withDetail(detail));
        }
        plain.forEach((format, files) -> pieces.add(piece(values, location, format, files)));
    }

    /** Stands for all the logs, and lies with the base file, whose merge it shares. */
    private static FileDescriptor standIn(Slice slice) {
        FileDescriptor last = slice.logs().getLast();
        long bytes = Math.max(
                1, slice.logs().stream().mapToLong(FileDescriptor::length).sum());
        List<FileDescriptor.Block> blocks = slice.base().orElse(last).blocks().stream()
                .limit(1)
                .map(block -> new FileDescriptor.Block(0, bytes, block.replicas()))
                .toList();
        return new FileDescriptor(last.relativePath(), bytes, last.modificationTime(), blocks);
    }

    private static FileFormat formatOf(FileDescriptor base) {
        String name = base.relativePath();
        if (!name.endsWith(".parquet") && !name.endsWith(".orc")) {
            throw new NyalaException(
                    ErrorCode.NOT_SUPPORTED, "Nyala does not support the format of the Hudi base file " + name);
        }
        return name.endsWith(".orc") ? FileFormat.ORC : FileFormat.PARQUET;
    }

    private static List<Details.File> describe(String location, Stream<FileDescriptor> files) {
        return files.map(file -> new Details.File(
                        location + "/" + file.relativePath(), file.length(), file.modificationTime(), file.version()))
                .toList();
    }

    private static PartitionDescriptor piece(
            List<Optional<String>> values, String location, FileFormat format, List<FileDescriptor> files) {
        return new PartitionDescriptor(values, location, format, files, OptionalLong.empty());
    }

    /** @param rows of all pieces together, if the table's statistics tell */
    List<PartitionDescriptor> finish(OptionalLong rows) {
        double bytes = Math.max(
                1, pieces.stream().mapToLong(PartitionDescriptor::totalBytes).sum());
        return rows.isEmpty()
                ? pieces
                : pieces.stream()
                        .map(piece -> piece.withRowCount(
                                Math.round((double) rows.getAsLong() * (double) piece.totalBytes() / bytes)))
                        .toList();
    }
}
