package io.nyala.storage.write.parquet;

import io.nyala.columns.FlatVector;
import io.nyala.columns.memory.MemoryTracker;
import io.nyala.metadata.type.Field;
import io.nyala.metadata.type.TypeKind;
import io.nyala.storage.write.EncoderOptions;
import io.nyala.storage.write.FileEncoder;
import io.nyala.storage.write.StagedFile;
import io.nyala.storage.write.StoredField;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import org.apache.parquet.format.CompressionCodec;
import org.jspecify.annotations.Nullable;

/** Writes a Parquet file, of row groups that end when they take their share of memory. */
public final class ParquetEncoder implements FileEncoder {
    private static final byte[] MAGIC = "PAR1".getBytes(StandardCharsets.US_ASCII);

    /** A row group is a reader's unit of work, so a file of narrow rows should still have several. */
    private static final int MAX_GROUP_ROWS = 1 << 20;

    private final FileSchema schema;
    private final Shredder shredder;
    private final Footer footer;
    private final EncoderOptions options;
    private final StagedFile output;
    private final MemoryTracker memory;
    private @Nullable RowGroup group;

    private final class RowGroup {
        final MemoryTracker buffers = memory.child("a row group");
        final Pages pages = new Pages(options.compression(), buffers);
        final List<ChunkWriter> chunks = schema.leaves().stream()
                .map(leaf -> new ChunkWriter(leaf, pages, bloomFilterOf(leaf), buffers))
                .toList();
        int rows;

        private @Nullable BloomFilterBuilder bloomFilterOf(Leaf leaf) {
            Integer bytes = options.bloomFilters().get(leaf.column());
            return bytes == null || leaf.type().kind() == TypeKind.BOOLEAN
                    ? null
                    : new BloomFilterBuilder(bytes, options.falsePositiveRate(), buffers);
        }
    }

    public ParquetEncoder(List<Field> fields, EncoderOptions options, StagedFile output, MemoryTracker memory) {
        this(StoredField.ofRows(fields), options, output, memory);
    }

    public ParquetEncoder(StoredField rows, EncoderOptions options, StagedFile output, MemoryTracker memory) {
        this.options = options;
        this.output = output;
        this.memory = memory;
        schema = new FileSchema(rows.parts());
        shredder = new Shredder(rows.parts());
        footer = new Footer(schema, memory);
        output.write(MAGIC, 0, MAGIC.length);
    }

    @Override
    public void write(FlatVector[] columns) throws IOException {
        if (group == null) {
            group = new RowGroup();
        }
        shredder.shred(columns, group.chunks);
        group.rows += columns[0].size();
        if (group.rows >= MAX_GROUP_ROWS || group.buffers.used() >= options.rowGroupBytes()) {
            endRowGroup(group);
        }
    }

    private void endRowGroup(RowGroup ended) throws IOException {
        long start = output.length();
        List<ChunkWriter.Written> written = new ArrayList<>();
        for (ChunkWriter chunk : ended.chunks) {
            written.add(chunk.writeTo(output, codec()));
        }
        for (int i = 0; i < written.size(); i++) {
            ended.chunks.get(i).writeBloomFilter(output, written.get(i).metadata());
        }
        ended.buffers.close();
        group = null;
        footer.addRowGroup(start, ended.rows, written);
    }

    private CompressionCodec codec() {
        return switch (options.compression().getCodec()) {
            case SNAPPY, UNRECOGNIZED -> CompressionCodec.SNAPPY;
            case NONE -> CompressionCodec.UNCOMPRESSED;
            case GZIP -> CompressionCodec.GZIP;
            case ZSTD -> CompressionCodec.ZSTD;
            case LZ4 -> CompressionCodec.LZ4_RAW;
        };
    }

    @Override
    public boolean isFull() {
        long bytes = output.length();
        if (group != null) {
            for (ChunkWriter chunk : group.chunks) {
                bytes += chunk.length();
            }
        }
        // With little memory, row groups are so many that the footer would outgrow them.
        return bytes >= options.fileBytes() || memory.used() >= 2 * options.rowGroupBytes();
    }

    @Override
    public void finish() throws IOException {
        if (group != null) {
            endRowGroup(group);
        }
        footer.writeTo(output);
        output.write(MAGIC, 0, MAGIC.length);
    }
}
