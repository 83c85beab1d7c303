package io.nyala.storage.write;

import io.nyala.columns.FlatVector;
import io.nyala.metadata.type.Field;
import io.nyala.proto.PlanProto.Compression;
import io.nyala.storage.parquet.ParquetFormat;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import org.apache.parquet.column.ColumnDescriptor;
import org.apache.parquet.column.ColumnWriteStore;
import org.apache.parquet.column.ParquetProperties;
import org.apache.parquet.compression.CompressionCodecFactory;
import org.apache.parquet.conf.PlainParquetConfiguration;
import org.apache.parquet.hadoop.CodecFactory;
import org.apache.parquet.hadoop.ColumnChunkPageWriteStore;
import org.apache.parquet.hadoop.ParquetFileWriter;
import org.apache.parquet.hadoop.codec.ZstandardCodec;
import org.apache.parquet.hadoop.metadata.CompressionCodecName;
import org.apache.parquet.io.DelegatingPositionOutputStream;
import org.apache.parquet.io.OutputFile;
import org.apache.parquet.io.PositionOutputStream;
import org.apache.parquet.schema.MessageType;

/** Writes Parquet with parquet-java's column writers, a column at a time. */
public final class ParquetEncoder implements FileEncoder {
    /** These tell Hive and Nyala to take timestamps and dates as they stand, with no shift of zone or calendar. */
    private static final Map<String, String> METADATA = Map.ofEntries(
            Map.entry("writer.time.zone", "UTC"),
            Map.entry("writer.date.proleptic", "true"),
            Map.entry("writer.zone.conversion.legacy", "false"),
            Map.entry(ParquetFormat.MODEL_KEY, ParquetFormat.NYALA_MODEL));

    private final List<ParquetColumn> columns;
    private final MessageType schema;
    private final ParquetProperties properties = ParquetProperties.builder().build();
    private final EncoderOptions options;
    private final CompressionCodecFactory codecs;
    private final ParquetFileWriter file;
    private RowGroup group;

    private final class RowGroup {
        final ColumnChunkPageWriteStore pages = new ColumnChunkPageWriteStore(
                codecs.getCompressor(codecOf(options.compression())),
                schema,
                properties.getAllocator(),
                properties.getColumnIndexTruncateLength());
        final ColumnWriteStore values = properties.newColumnWriteStore(schema, pages);
        long rows;
    }

    public ParquetEncoder(List<Field> fields, EncoderOptions options, StagedFile output) throws IOException {
        this.options = options;
        columns = fields.stream().map(ParquetColumn::new).toList();
        schema = new MessageType(
                "schema", columns.stream().map(ParquetColumn::declaration).toList());
        int level = options.compression().getLevel();
        codecs = new CodecFactory(
                new PlainParquetConfiguration(
                        level == 0
                                ? Map.of()
                                : Map.of(ZstandardCodec.PARQUET_COMPRESS_ZSTD_LEVEL, Integer.toString(level))),
                properties.getPageSizeThreshold());
        file = new ParquetFileWriter(
                new Target(output),
                schema,
                ParquetFileWriter.Mode.CREATE,
                options.rowGroupBytes(),
                0,
                null,
                properties);
        file.start();
        group = new RowGroup();
    }

    private static CompressionCodecName codecOf(Compression compression) {
        return switch (compression.getCodec()) {
            case SNAPPY, UNRECOGNIZED -> CompressionCodecName.SNAPPY;
            case NONE -> CompressionCodecName.UNCOMPRESSED;
            case GZIP -> CompressionCodecName.GZIP;
            case ZSTD -> CompressionCodecName.ZSTD;
            case LZ4 -> CompressionCodecName.LZ4_RAW;
        };
    }

    @Override
    public void write(FlatVector[] vectors, int from, int count) throws IOException {
        List<ColumnDescriptor> leaves = schema.getColumns();
        for (int i = 0; i < vectors.length; i++) {
            columns.get(i).write(vectors[i], from, from + count, group.values.getColumnWriter(leaves.get(i)));
        }
        for (int i = 0; i < count; i++) {
            group.values.endRecord();
        }
        group.rows += count;
        if (bufferedBytes() >= options.rowGroupBytes()) {
            endRowGroup();
            group = new RowGroup();
        }
    }

    private void endRowGroup() throws IOException {
        if (group.rows > 0) {
            file.startBlock(group.rows);
            group.values.flush();
            group.pages.flushToFileWriter(file);
            file.endBlock();
        }
        group.values.close();
        group.pages.close();
    }

    @Override
    public long bufferedBytes() {
        return group.values.getBufferedSize();
    }

    @Override
    public long retainedBytes() {
        return group.values.getAllocatedSize();
    }

    @Override
    public void finish() throws IOException {
        endRowGroup();
        file.end(METADATA);
        codecs.release();
    }

    private record Target(StagedFile output) implements OutputFile {
        @Override
        public PositionOutputStream create(long blockSizeHint) {
            return new DelegatingPositionOutputStream(output) {
                @Override
                public long getPos() {
                    return output.length();
                }
            };
        }

        @Override
        public PositionOutputStream createOrOverwrite(long blockSizeHint) {
            return create(blockSizeHint);
        }

        @Override
        public boolean supportsBlockSize() {
            return false;
        }

        @Override
        public long defaultBlockSize() {
            return 0;
        }
    }
}
