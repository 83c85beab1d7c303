package io.nyala.hudi.read;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.nyala.columns.Batch;
import io.nyala.columns.BytesVector;
import io.nyala.columns.JavaValues;
import io.nyala.columns.Value;
import io.nyala.columns.VectorSelector;
import io.nyala.columns.memory.MemoryAccount;
import io.nyala.hudi.Details;
import io.nyala.metadata.avro.AvroSchemas;
import io.nyala.metadata.avro.TimestampUnit;
import io.nyala.metadata.error.ErrorCode;
import io.nyala.metadata.error.NyalaException;
import io.nyala.metadata.type.Field;
import io.nyala.metadata.type.SqlType;
import io.nyala.storage.format.FileFormat;
import io.nyala.storage.io.DataFile;
import io.nyala.storage.orc.OrcFormat;
import io.nyala.storage.parquet.ParquetFormat;
import io.nyala.storage.scan.FileRange;
import io.nyala.storage.scan.Storage;
import io.nyala.storage.source.SideScan;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.BitSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.avro.Schema;
import org.apache.avro.generic.IndexedRecord;
import org.apache.hudi.common.model.HoodieRecord;
import org.apache.hudi.common.table.read.BufferedRecord;

/**
 * Makes one {@link Merge}. The library merges the logs with each other, and Nyala's reader finds their keys in the base
 * file. Where that does not settle which version of a row counts, the library merges the base file too.
 */
final class Merger {
    private static final String KEY = HoodieRecord.RECORD_KEY_METADATA_FIELD;
    private static final int BYTES_PER_KEY = 160;

    /** What the logs say of one key. */
    private static final class Change {
        /** Empty for a deletion. */
        byte[] row = {};

        /** NULL if it wins in any case. */
        Value order = Value.NULL;

        boolean isInBase;
    }

    private final MergeTask task;
    private final FileGroup group;
    private final Storage storage;
    private final MemoryAccount memory;
    private final LogRows rows;
    private final Map<ByteBuffer, Change> changes = new LinkedHashMap<>();
    private final BitSet named = new BitSet();
    private final BitSet superseded = new BitSet();
    private Optional<Field> ordering = Optional.empty();
    private boolean needsLibrary;

    Merger(MergeTask task, FileGroup group, Storage storage, MemoryAccount memory) {
        this.task = task;
        this.group = group;
        this.storage = storage;
        this.memory = memory;
        rows = new LogRows(task, group.schema(), memory);
    }

    Merge run() throws IOException {
        // The library holds a block of a log, and the records so far.
        memory.reserve(task.logBytes() + Math.min(FileGroup.MAX_RECORD_BYTES, 8 * task.logBytes()));
        chooseOrdering();
        group.readLogs(this::note);
        if (!changes.isEmpty()) {
            task.slice().base().forEach(this::findInBase);
        }
        if (needsLibrary) {
            group.readMerged(row -> {
                if (changes.containsKey(
                        keyOf(row.get(row.getSchema().getField(KEY).pos()).toString()))) {
                    rows.add(rows.encode(row));
                }
            });
        } else {
            changes.values().stream()
                    .map(change -> change.row)
                    .filter(row -> row.length > 0)
                    .forEach(rows::add);
        }
        return new Merge(needsLibrary ? named : superseded, rows.finish(), group.writes());
    }

    /** Only whole numbers and strings are sure to compare here as they do in the library. */
    private void chooseOrdering() {
        Optional<List<String>> fields = group.orderingFields();
        ordering = fields.filter(all -> all.size() == 1)
                .map(only -> group.schema().getField(only.getFirst()))
                .flatMap(field -> {
                    Schema type = AvroSchemas.withoutNull(field.schema());
                    String name = field.name().toLowerCase(Locale.ROOT);
                    boolean isPlain = AvroSchemas.logicalType(type).isEmpty();
                    return switch (type.getType()) {
                        case INT, LONG ->
                            Optional.of(new Field(name, SqlType.BIGINT))
                                    .filter(_ ->
                                            isPlain || (TimestampUnit.of(type).isPresent() && !hasOrcBase()));
                        case STRING -> Optional.of(new Field(name, SqlType.STRING));
                        default -> Optional.<Field>empty();
                    };
                });
        needsLibrary = fields.isEmpty() || (ordering.isEmpty() && !fields.get().isEmpty());
    }

    private boolean hasOrcBase() {
        return task.slice().base().stream().anyMatch(file -> file.path().endsWith(".orc"));
    }

    private void note(BufferedRecord<IndexedRecord> record) {
        Change change = new Change();
        if (!record.isDelete() && !needsLibrary) {
            change.row = rows.encode(record.getRecord());
        }
        if (ordering.isPresent() && !record.isCommitTimeOrderingDelete()) {
            change.order = orderOf(record.getOrderingValue(), ordering.get().type());
            needsLibrary |= change.order.isNull();
        }
        ByteBuffer key = keyOf(record.getRecordKey());
        memory.reserve((long) BYTES_PER_KEY + key.capacity() + change.row.length);
        changes.put(key, change);
    }

    /** NULL if it is not of the field's type. */
    private static Value orderOf(Object value, SqlType type) {
        boolean fits =
                type.isText() ? value instanceof CharSequence : value instanceof Long || value instanceof Integer;
        return fits ? JavaValues.of(value, type) : Value.NULL;
    }

    private static ByteBuffer keyOf(String key) {
        return ByteBuffer.wrap(key.getBytes(UTF_8));
    }

    private void findInBase(Details.File base) {
        FileFormat format = hasOrcBase()
                ? OrcFormat.INSTANCE
                : new ParquetFormat(ordering.stream().map(Field::name).collect(Collectors.toUnmodifiableSet()));
        FileRange file = FileRange.whole(
                new DataFile(base.path(), base.length(), base.modificationTime(), base.version()), format);
        List<Field> columns = Stream.concat(Stream.of(new Field(KEY, SqlType.STRING)), ordering.stream())
                .toList();
        VectorSelector selector = new VectorSelector();
        SideScan.read(storage, file, columns, task.options(), task.files(), batch -> {
            BytesVector keys = (BytesVector) selector.flatten(batch.column(0));
            for (int row = 0; row < batch.size(); row++) {
                if (keys.isNull(row)) {
                    throw new NyalaException(ErrorCode.CORRUPT_FILE, base.path() + " has a row without a " + KEY);
                }
                Change change = changes.get(ByteBuffer.wrap(keys.data(), keys.starts()[row], keys.lengths()[row]));
                if (change != null) {
                    settle(change, batch, row);
                }
            }
        });
    }

    private void settle(Change change, Batch base, int row) {
        int position =
                Math.toIntExact(((Value.OfLong) base.column(base.width() - 1).valueAt(row)).value());
        Value order = change.order.isNull() ? Value.NULL : base.column(1).valueAt(row);
        // The library has its own ways with a key that repeats.
        needsLibrary |= change.isInBase;
        change.isInBase = true;
        named.set(position);
        if (order.isNull() || order.compareTo(change.order) <= 0) {
            superseded.set(position);
        } else {
            change.row = new byte[0];
        }
    }
}
