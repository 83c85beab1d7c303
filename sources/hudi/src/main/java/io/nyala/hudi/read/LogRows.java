package io.nyala.hudi.read;

import io.nyala.columns.FlatVector;
import io.nyala.columns.memory.MemoryAccount;
import io.nyala.metadata.error.ErrorCode;
import io.nyala.metadata.error.NyalaException;
import io.nyala.storage.avro.AvroRecords;
import io.nyala.storage.format.ColumnReader;
import io.nyala.storage.format.ColumnStatistics;
import io.nyala.storage.format.FileFooter;
import io.nyala.storage.format.LoadRequest;
import io.nyala.storage.format.NestedReader;
import io.nyala.storage.format.Projection;
import io.nyala.storage.format.ReadOptions;
import io.nyala.storage.format.RowGroup;
import io.nyala.storage.format.RowGroupData;
import io.nyala.storage.io.ByteRange;
import io.nyala.storage.source.HeldRows;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import org.apache.avro.Schema;
import org.apache.avro.generic.GenericDatumWriter;
import org.apache.avro.generic.IndexedRecord;
import org.apache.avro.io.BinaryEncoder;
import org.apache.avro.io.EncoderFactory;
import org.apache.hudi.avro.ConvertingGenericData;

/** Turns the library's records into row groups in memory. They pass through Nyala's Avro reader, which knows every type. */
final class LogRows {
    /** Small enough for all threads to get some. */
    private static final int MAX_BYTES_PER_GROUP = 4 << 20;

    private final MergeTask task;
    private final Schema schema;
    private final Loan memory;
    private final GenericDatumWriter<IndexedRecord> writer;
    private final ByteArrayOutputStream encoded = new ByteArrayOutputStream();
    private final BinaryEncoder encoder = EncoderFactory.get().binaryEncoder(encoded, null);
    private final Set<String> warnings = ConcurrentHashMap.newKeySet();
    private final List<RowGroup> groups = new ArrayList<>();
    private Schema lastChecked;
    private AvroRecords open;
    private long openBytes;
    private long closedMemory;

    LogRows(MergeTask task, Schema schema, MemoryAccount memory) {
        this.task = task;
        this.schema = schema;
        this.memory = new Loan(memory);
        lastChecked = schema;
        writer = new GenericDatumWriter<>(schema, ConvertingGenericData.INSTANCE);
        open = new AvroRecords(task.columns(), schema, task.options(), warnings::add, this.memory);
    }

    byte[] encode(IndexedRecord record) {
        checkIsWhole(record.getSchema());
        try {
            encoded.reset();
            writer.write(record, encoder);
            encoder.flush();
            return encoded.toByteArray();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @SuppressWarnings("ReferenceEquality") // Comparing schemas takes longer than writing a record.
    private void checkIsWhole(Schema written) {
        if (written != lastChecked && !names(written).equals(names(schema))) {
            throw new NyalaException(
                    ErrorCode.NOT_SUPPORTED,
                    "cannot read %s: Nyala does not support log blocks with partial updates"
                            .formatted(task.table().basePath()));
        }
        lastChecked = written;
    }

    private static List<String> names(Schema record) {
        return record.getFields().stream().map(Schema.Field::name).toList();
    }

    void add(byte[] record) {
        open.add(record, record.length);
        openBytes += record.length;
        if (openBytes >= MAX_BYTES_PER_GROUP) {
            closeGroup();
        }
    }

    private void closeGroup() {
        groups.add(new Held(open.finish(), open.size(), memory.bytes() - closedMemory, warnings));
        closedMemory = memory.bytes();
        open = new AvroRecords(task.columns(), schema, task.options(), warnings::add, memory);
        openBytes = 0;
    }

    FileFooter finish() {
        closeGroup();
        return new FileFooter(open.columns(), groups, memory.bytes());
    }

    private record Held(Function<Projection, FlatVector> columns, long rowCount, long bytes, Set<String> warnings)
            implements RowGroup, RowGroupData {
        @Override
        public ByteRange extent() {
            return new ByteRange(0, 1);
        }

        @Override
        public ColumnStatistics statistics(int column, ReadOptions options) {
            return ColumnStatistics.UNKNOWN;
        }

        @Override
        public RowGroupData load(LoadRequest request) {
            // The daemon may have stopped keeping it.
            request.input().buffers().reserve(bytes);
            warnings.forEach(request.warnings());
            return this;
        }

        @Override
        public ColumnReader reader(int column) {
            return nestedReader(new Projection(column, List.of()));
        }

        @Override
        public NestedReader nestedReader(Projection wanted) {
            return HeldRows.readerOf(columns.apply(wanted));
        }
    }
}
