package io.nyala.iceberg.catalog;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import com.google.protobuf.ByteString;
import io.nyala.iceberg.Details;
import io.nyala.iceberg.PieceDetail;
import io.nyala.iceberg.PieceDetail.Affected;
import io.nyala.iceberg.PieceDetail.Deletes;
import io.nyala.iceberg.PieceDetail.KeyDeletes;
import io.nyala.metadata.error.ErrorCode;
import io.nyala.metadata.error.NyalaException;
import io.nyala.metadata.table.FileDescriptor;
import io.nyala.metadata.table.FileFormat;
import io.nyala.metadata.table.PartitionDescriptor;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.apache.iceberg.ContentFile;
import org.apache.iceberg.DeleteFile;
import org.apache.iceberg.FileContent;
import org.apache.iceberg.FileScanTask;
import org.apache.iceberg.PartitionField;
import org.apache.iceberg.PartitionSpec;
import org.apache.iceberg.Schema;
import org.apache.iceberg.SchemaParser;
import org.apache.iceberg.TableMetadata;
import org.apache.iceberg.types.TypeUtil;
import org.jspecify.annotations.Nullable;

/**
 * Describes groups of data files for the executors.
 *
 * @param schema that in which they are read
 * @param files by path, all data files and delete files of the scan
 */
record Pieces(TableMetadata metadata, Schema schema, Map<String, FileDescriptor> files) {
    /** @param tasks of one directory, format and partition */
    PartitionDescriptor of(List<FileScanTask> tasks) {
        FileScanTask first = tasks.getFirst();
        PieceDetail detail = detailOf(tasks);
        return new PartitionDescriptor(
                        List.of(),
                        ListedFiles.directoryOf(first.file().location()),
                        formatOf(first.file()),
                        tasks.stream().map(task -> listed(task.file())).toList(),
                        OptionalLong.of(tasks.stream()
                                .mapToLong(task -> task.file().recordCount())
                                .sum()))
                .withDetail(detail.equals(PieceDetail.NONE) ? ByteString.EMPTY : Details.encode(detail));
    }

    /** A piece's equality deletes are merged, so that its detail does not grow with the product of files and deletes. */
    private PieceDetail detailOf(List<FileScanTask> tasks) {
        Map<Deletes, Integer> byPosition = new LinkedHashMap<>();
        List<Set<Integer>> keys = new ArrayList<>();
        Map<Set<Integer>, Set<Deletes>> byKey = new HashMap<>();
        Map<String, Affected> affected = new HashMap<>();
        for (FileScanTask task : tasks) {
            Affected own = new Affected(sequenceOf(task.file()), new HashSet<>(), new HashSet<>());
            for (DeleteFile file : task.deletes()) {
                if (file.content() == FileContent.POSITION_DELETES) {
                    own.positionDeletes().add(byPosition.computeIfAbsent(describe(file), _ -> byPosition.size()));
                } else {
                    Set<Integer> key = Set.copyOf(file.equalityFieldIds());
                    if (!keys.contains(key)) {
                        keys.add(key);
                    }
                    byKey.computeIfAbsent(
                                    key,
                                    _ -> new TreeSet<>(
                                            Comparator.comparing(Deletes::path).thenComparingLong(Deletes::sequence)))
                            .add(describe(file));
                    own.equalityDeletes().add(keys.indexOf(key));
                }
                affected.put(task.file().location(), own);
            }
        }
        return new PieceDetail(
                constantsOf(tasks.getFirst()),
                List.copyOf(byPosition.keySet()),
                keys.stream()
                        .map(key -> new KeyDeletes(
                                SchemaParser.toJson(schemaOf(key)), List.copyOf(requireNonNull(byKey.get(key)))))
                        .toList(),
                affected);
    }

    private Map<Integer, byte @Nullable []> constantsOf(FileScanTask task) {
        Map<Integer, byte @Nullable []> constants = new HashMap<>();
        PartitionSpec spec = task.spec();
        for (int i = 0; i < spec.fields().size(); i++) {
            PartitionField field = spec.fields().get(i);
            if (field.transform().isIdentity() && schema.findField(field.sourceId()) != null) {
                constants.put(
                        field.sourceId(),
                        Details.bytesOf(
                                spec.partitionType().fields().get(i).type(),
                                task.file().partition().get(i, Object.class)));
            }
        }
        return constants;
    }

    /** A delete still applies after a field that it compares has been dropped. */
    private Schema schemaOf(Set<Integer> key) {
        return Stream.concat(Stream.of(schema), metadata.schemas().reversed().stream())
                .filter(candidate -> !key.isEmpty()
                        && key.stream()
                                .map(candidate::findType)
                                .allMatch(type -> type != null && type.isPrimitiveType()))
                .findFirst()
                .map(whole -> new Schema(TypeUtil.select(whole.asStruct(), key).fields()))
                .orElseThrow(() -> new NyalaException(
                        ErrorCode.INVALID_METADATA,
                        "equality deletes in %s compare the fields %s, which are not scalars of any of its schemas"
                                .formatted(metadata.location(), key)));
    }

    private Deletes describe(DeleteFile file) {
        FileDescriptor found = listed(file);
        return new Deletes(
                file.location(),
                found.length(),
                found.modificationTime(),
                found.version(),
                formatOf(file),
                sequenceOf(file));
    }

    /** A scan would pass over an empty file in silence. */
    private FileDescriptor listed(ContentFile<?> file) {
        FileDescriptor found = requireNonNull(files.get(file.location()));
        if (found.length() == 0 && file.recordCount() > 0) {
            throw new NyalaException(
                    ErrorCode.CORRUPT_FILE,
                    "%s is empty, but should have %d rows".formatted(file.location(), file.recordCount()));
        }
        return found;
    }

    private static FileFormat formatOf(ContentFile<?> file) {
        return FileFormat.valueOf(file.format().name());
    }

    private static long sequenceOf(ContentFile<?> file) {
        return requireNonNullElse(file.dataSequenceNumber(), 0L);
    }
}
