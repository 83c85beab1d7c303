package io.nyala.storage.write.orc;

import io.nyala.columns.FlatVector;
import io.nyala.columns.memory.MemoryAccount;
import io.nyala.metadata.type.Field;
import io.nyala.metadata.type.HiveTypes;
import io.nyala.proto.PlanProto.Compression;
import io.nyala.storage.write.EncoderOptions;
import io.nyala.storage.write.FileEncoder;
import io.nyala.storage.write.StagedFile;
import io.nyala.storage.write.StoredField;
import java.io.IOException;
import java.util.List;
import java.util.stream.Collectors;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FSDataOutputStream;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedRowBatch;
import org.apache.orc.CompressionKind;
import org.apache.orc.OrcConf;
import org.apache.orc.OrcFile;
import org.apache.orc.TypeDescription;
import org.apache.orc.Writer;
import org.apache.orc.impl.MemoryManagerImpl;
import org.apache.orc.impl.PhysicalFsWriter;
import org.apache.orc.impl.WriterImpl;
import org.apache.orc.impl.writer.WriterEncryptionVariant;

/** Writes ORC with orc-core, in the proleptic calendar, and with UTC as the writer's clock. */
public final class OrcEncoder implements FileEncoder {
    private static final int COMPRESSION_BLOCK_BYTES = 64 << 10;

    /** A stripe's length is known only when it has ended, so a file is several. */
    private static final int MIN_STRIPES_PER_FILE = 4;

    private final List<StoredField> fields;

    /** Iceberg's library expects proleptic days under the hybrid calendar's name, and would convert any others. */
    private final boolean namesItsCalendar;

    private final TypeDescription schema;
    private final Writer writer;
    private final long fileBytes;
    private final StagedFile output;
    private final MemoryAccount memory;
    private long reserved;

    public OrcEncoder(List<Field> fields, EncoderOptions options, StagedFile output, MemoryAccount memory)
            throws IOException {
        this(StoredField.ofRows(fields), options, output, memory);
    }

    public OrcEncoder(StoredField rows, EncoderOptions options, StagedFile output, MemoryAccount memory)
            throws IOException {
        fields = rows.parts();
        namesItsCalendar = fields.stream().noneMatch(StoredField::hasId);
        this.output = output;
        this.memory = memory;
        fileBytes = options.fileBytes();
        schema = describe(rows);
        Configuration configuration = new Configuration(/* loadDefaults= */ false);
        OrcConf.ROWS_BETWEEN_CHECKS.setInt(configuration, 1);
        if (options.compression().getLevel() != 0) {
            OrcConf.COMPRESSION_ZSTD_LEVEL.setInt(
                    configuration, options.compression().getLevel());
        }
        long stripeBytes = Math.min(options.rowGroupBytes(), Math.ceilDiv(fileBytes, MIN_STRIPES_PER_FILE));
        OrcFile.WriterOptions settings = OrcFile.writerOptions(configuration)
                .setSchema(schema)
                .setProlepticGregorian(namesItsCalendar)
                .useUTCTimestamp(true)
                .compress(codecOf(options.compression()))
                .bufferSize(COMPRESSION_BLOCK_BYTES)
                .stripeSize(stripeBytes)
                .blockPadding(false)
                .bloomFilterFpp(options.falsePositiveRate())
                .bloomFilterColumns(options.bloomFilters().keySet().stream()
                        .map(column -> fields.get(column).name())
                        .collect(Collectors.joining(",")))
                // The shared manager would remember for ever a writer that is never finished.
                .memory(new MemoryManagerImpl(stripeBytes));
        settings.physicalWriter(
                new PhysicalFsWriter(new FSDataOutputStream(output, null), settings, new WriterEncryptionVariant[0]));
        writer = new WriterImpl(null, new Path(output.name()), settings);
    }

    /** The attributes are those of Iceberg's specification. */
    private static TypeDescription describe(StoredField field) {
        TypeDescription type = switch (field.form()) {
            case PLAIN, SHORT_DECIMAL -> describeType(field);
            case TIME -> TypeDescription.createLong().setAttribute("iceberg.long-type", "TIME");
            case LOCAL_TIMESTAMP -> TypeDescription.createTimestamp();
            case INSTANT -> TypeDescription.createTimestampInstant();
            case FIXED, UUID ->
                TypeDescription.createBinary()
                        .setAttribute("iceberg.binary-type", field.form().name())
                        .setAttribute("iceberg.length", Integer.toString(field.length()));
        };
        return field.hasId()
                ? type.setAttribute("iceberg.id", Integer.toString(field.id()))
                        .setAttribute("iceberg.required", Boolean.toString(field.isRequired()))
                : type;
    }

    private static TypeDescription describeType(StoredField field) {
        List<StoredField> parts = field.parts();
        return switch (field.type().kind()) {
            case ARRAY -> TypeDescription.createList(describe(parts.getFirst()));
            case MAP -> TypeDescription.createMap(describe(parts.getFirst()), describe(parts.getLast()));
            case STRUCT -> {
                TypeDescription struct = TypeDescription.createStruct();
                parts.forEach(part -> struct.addField(part.name(), describe(part)));
                yield struct;
            }
            default -> TypeDescription.fromString(HiveTypes.format(field.type()));
        };
    }

    private static CompressionKind codecOf(Compression compression) {
        return switch (compression.getCodec()) {
            case SNAPPY, UNRECOGNIZED -> CompressionKind.SNAPPY;
            case NONE -> CompressionKind.NONE;
            case GZIP -> CompressionKind.ZLIB;
            case ZSTD -> CompressionKind.ZSTD;
            case LZ4 -> CompressionKind.LZ4;
        };
    }

    @Override
    public void write(FlatVector[] columns) throws IOException {
        VectorizedRowBatch batch = schema.createRowBatch(TypeDescription.RowBatchVersion.USE_DECIMAL64, 1);
        for (int i = 0; i < columns.length; i++) {
            new OrcVectors(fields.get(i).name(), namesItsCalendar).fill(batch.cols[i], columns[i]);
        }
        batch.size = columns[0].size();
        writer.addRowBatch(batch);
        // The library allocates first and tells afterwards, so the count is behind by one call's rows.
        long needed = writer.estimateMemory();
        if (needed > reserved) {
            memory.reserve(needed - reserved);
        } else {
            memory.release(reserved - needed);
        }
        reserved = needed;
    }

    @Override
    public boolean isFull() {
        return output.length() >= fileBytes;
    }

    @Override
    public void finish() throws IOException {
        writer.close();
    }
}
