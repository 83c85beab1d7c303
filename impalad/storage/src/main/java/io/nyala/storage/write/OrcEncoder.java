package io.nyala.storage.write;

import io.nyala.columns.BytesVector;
import io.nyala.columns.DoubleVector;
import io.nyala.columns.FlatVector;
import io.nyala.columns.LongVector;
import io.nyala.columns.WideVector;
import io.nyala.metadata.error.ErrorCode;
import io.nyala.metadata.error.NyalaException;
import io.nyala.metadata.type.Field;
import io.nyala.metadata.type.HiveTypes;
import io.nyala.proto.PlanProto.Compression;
import java.io.IOException;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FSDataOutputStream;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.hive.ql.exec.vector.BytesColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.DateColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.DecimalColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.DoubleColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.LongColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.TimestampColumnVector;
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
    private static final int NANOS_PER_MILLI = 1_000_000;

    private final List<Field> fields;
    private final Writer writer;
    private final VectorizedRowBatch batch;
    private final byte[] scratch = new byte[BigEndian.WIDE_BYTES];

    public OrcEncoder(List<Field> fields, EncoderOptions options, StagedFile output) throws IOException {
        this.fields = fields;
        TypeDescription schema = TypeDescription.createStruct();
        fields.forEach(
                field -> schema.addField(field.name(), TypeDescription.fromString(HiveTypes.format(field.type()))));
        Configuration configuration = new Configuration(/* loadDefaults= */ false);
        if (options.compression().getLevel() != 0) {
            OrcConf.COMPRESSION_ZSTD_LEVEL.setInt(
                    configuration, options.compression().getLevel());
        }
        OrcFile.WriterOptions settings = OrcFile.writerOptions(configuration)
                .setSchema(schema)
                .setProlepticGregorian(true)
                .useUTCTimestamp(true)
                .compress(codecOf(options.compression()))
                .bufferSize(COMPRESSION_BLOCK_BYTES)
                .stripeSize(options.rowGroupBytes())
                .blockPadding(false)
                // The shared manager would remember for ever a writer that is never finished.
                .memory(new MemoryManagerImpl(options.rowGroupBytes()));
        settings.physicalWriter(
                new PhysicalFsWriter(new FSDataOutputStream(output, null), settings, new WriterEncryptionVariant[0]));
        writer = new WriterImpl(null, new Path(output.name()), settings);
        batch = schema.createRowBatch(TypeDescription.RowBatchVersion.USE_DECIMAL64, MAX_ROWS);
        for (ColumnVector vector : batch.cols) {
            if (vector instanceof DateColumnVector dates) {
                dates.setUsingProlepticCalendar(true);
            } else if (vector instanceof TimestampColumnVector timestamps) {
                timestamps.setUsingProlepticCalendar(true);
                timestamps.setIsUTC(true);
            }
        }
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
    public void write(FlatVector[] columns, int from, int count) throws IOException {
        for (int i = 0; i < columns.length; i++) {
            fill(batch.cols[i], columns[i], from, count, fields.get(i));
        }
        batch.size = count;
        writer.addRowBatch(batch);
    }

    private void fill(ColumnVector target, FlatVector source, int from, int count, Field field) {
        boolean[] nulls = source.nulls();
        target.noNulls = nulls == null;
        for (int i = 0; i < count; i++) {
            target.isNull[i] = nulls != null && nulls[from + i];
        }
        switch (target) {
            case LongColumnVector longs ->
                System.arraycopy(((LongVector) source).values(), from, longs.vector, 0, count);
            case DoubleColumnVector doubles ->
                System.arraycopy(((DoubleVector) source).values(), from, doubles.vector, 0, count);
            case BytesColumnVector strings -> fillStrings(strings, (BytesVector) source, from, count);
            case DecimalColumnVector decimals -> fillDecimals(decimals, (WideVector) source, from, count);
            case TimestampColumnVector timestamps ->
                fillTimestamps(timestamps, (WideVector) source, from, count, field);
            default -> throw new IllegalArgumentException("cannot write a column of type " + field.type());
        }
    }

    private static void fillStrings(BytesColumnVector target, BytesVector source, int from, int count) {
        for (int i = 0; i < count; i++) {
            target.setRef(i, source.data(), source.starts()[from + i], source.lengths()[from + i]);
        }
    }

    private void fillDecimals(DecimalColumnVector target, WideVector source, int from, int count) {
        for (int i = 0; i < count; i++) {
            if (!target.isNull[i]) {
                BigEndian.putWide(source.highs()[from + i], source.lows()[from + i], scratch);
                target.vector[i].setFromBigIntegerBytesAndScale(scratch, target.scale);
            }
        }
    }

    private static void fillTimestamps(
            TimestampColumnVector target, WideVector source, int from, int count, Field field) {
        for (int i = 0; i < count; i++) {
            long seconds = source.highs()[from + i];
            int nanos = (int) source.lows()[from + i];
            // The format stores these just as it does the same fraction of the first second of 1970.
            if (seconds == -1 && nanos >= NANOS_PER_MILLI && !target.isNull[i]) {
                throw new NyalaException(
                        ErrorCode.INVALID_VALUE,
                        "column `%s` has a timestamp within the last second of 1969, which ORC cannot hold"
                                .formatted(field.name()));
            }
            target.time[i] = seconds * 1000 + nanos / NANOS_PER_MILLI;
            target.nanos[i] = nanos;
        }
    }

    @Override
    public long bufferedBytes() {
        return writer.estimateMemory();
    }

    @Override
    public long retainedBytes() {
        return writer.estimateMemory();
    }

    @Override
    public void finish() throws IOException {
        writer.close();
    }
}
