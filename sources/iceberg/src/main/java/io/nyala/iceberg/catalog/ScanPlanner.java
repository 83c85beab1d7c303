package io.nyala.iceberg.catalog;

import io.nyala.iceberg.TableDetail;
import io.nyala.metadata.error.ErrorCode;
import io.nyala.metadata.error.NyalaException;
import io.nyala.metadata.table.PartitionDescriptor;
import io.nyala.metadata.table.TableName;
import io.nyala.proto.SourceProto.Condition;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Gatherers;
import java.util.stream.IntStream;
import org.apache.iceberg.ContentFile;
import org.apache.iceberg.FileFormat;
import org.apache.iceberg.FileScanTask;
import org.apache.iceberg.StructLike;
import org.apache.iceberg.TableMetadata;
import org.apache.iceberg.TableScan;
import org.apache.iceberg.io.CloseableIterable;
import org.jspecify.annotations.Nullable;

/** Has the library prune a snapshot's manifests, and groups the data files that are left into pieces. */
record ScanPlanner(Site site, ListedFiles listed) {
    /** A piece's detail goes whole to each executor that reads any of its files. */
    private static final int MAX_FILES_OF_PIECE = 1000;

    private record Group(String directory, FileFormat format, int specId, List<@Nullable Object> partition) {
        static Group of(FileScanTask task) {
            StructLike values = task.file().partition();
            return new Group(
                    ListedFiles.directoryOf(task.file().location()),
                    task.file().format(),
                    task.file().specId(),
                    IntStream.range(0, values.size())
                            .<@Nullable Object>mapToObj(i -> values.get(i, Object.class))
                            .toList());
        }
    }

    List<PartitionDescriptor> plan(TableName name, TableDetail table, List<Condition> conditions) {
        Long snapshot = table.snapshotId();
        if (snapshot == null) {
            return List.of();
        }
        TableMetadata metadata = site.files().read(table.metadata());
        TableScan scan = site.tableAt(name, metadata).newScan();
        List<FileScanTask> tasks = tasksOf((table.past() ? scan.useSnapshot(snapshot) : scan)
                .filter(new Filters(table.schema(), metadata.schema()).of(conditions))
                .planWith(site.threads()));
        tasks.sort(Comparator.comparing(task -> task.file().location()));
        Set<String> paths = new HashSet<>();
        for (FileScanTask task : tasks) {
            paths.add(checked(name, task.file()));
            task.deletes().forEach(deletes -> paths.add(checked(name, deletes)));
        }
        Pieces pieces = new Pieces(metadata, table.schema(), listed.of(paths));
        return tasks.stream()
                .collect(Collectors.groupingBy(Group::of, LinkedHashMap::new, Collectors.toList()))
                .values()
                .stream()
                .flatMap(group -> group.stream().gather(Gatherers.windowFixed(MAX_FILES_OF_PIECE)))
                .map(pieces::of)
                .toList();
    }

    static List<FileScanTask> tasksOf(TableScan scan) {
        List<FileScanTask> tasks = new ArrayList<>();
        try (CloseableIterable<FileScanTask> planned = scan.planFiles()) {
            planned.forEach(tasks::add);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return tasks;
    }

    /** Returns its path. */
    private static String checked(TableName table, ContentFile<?> file) {
        String feature = switch (file.format()) {
            case PARQUET, ORC, AVRO -> file.keyMetadata() == null ? null : "encrypted files";
            case PUFFIN -> "the deletion vectors of Iceberg's format version 3";
            default -> "files of the format " + file.format();
        };
        if (feature != null) {
            throw new NyalaException(
                    ErrorCode.NOT_SUPPORTED,
                    "cannot read %s: Nyala does not support %s, such as %s".formatted(table, feature, file.location()));
        }
        return file.location();
    }
}
