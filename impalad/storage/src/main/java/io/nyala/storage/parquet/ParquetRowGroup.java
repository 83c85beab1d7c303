package io.nyala.storage.parquet;

import static io.nyala.storage.io.CorruptDataException.check;
import static io.nyala.storage.parquet.Thrift.required;

import io.nyala.metadata.error.ErrorCode;
import io.nyala.metadata.error.NyalaException;
import io.nyala.storage.format.ColumnStatistics;
import io.nyala.storage.format.LoadRequest;
import io.nyala.storage.format.ReadOptions;
import io.nyala.storage.format.RowGroup;
import io.nyala.storage.format.RowGroupData;
import io.nyala.storage.io.Buffers;
import io.nyala.storage.io.ByteRange;
import io.nyala.storage.io.Bytes;
import java.time.ZoneId;
import java.util.List;
import org.apache.parquet.format.ColumnChunk;
import org.apache.parquet.format.ColumnMetaData;

/** A row group: for each leaf one chunk, which is a run of pages. */
final class ParquetRowGroup implements RowGroup {
    private static final int MAX_DICTIONARY_HEADER_LENGTH = 100;

    private final ParquetSchema schema;
    private final long rowCount;
    private final List<ColumnMetaData> chunks;
    private final ByteRange extent;

    ParquetRowGroup(ParquetSchema schema, org.apache.parquet.format.RowGroup stored) {
        this.schema = schema;
        rowCount = stored.getNum_rows();
        chunks = required(stored.getColumns()).stream()
                .map(ParquetRowGroup::metadata)
                .toList();
        check(!chunks.isEmpty() && chunks.size() == schema.leafCount(), "a row group does not match the schema");
        for (Leaf leaf : schema.readable().values()) {
            ColumnMetaData chunk = chunks.get(leaf.index());
            check(chunk.getType() == leaf.physicalType(), "a column's type differs from the schema");
            check(chunk.getNum_values() == rowCount, "a column and its row group differ in their number of rows");
        }
        extent = new ByteRange(
                chunks.stream().mapToLong(ParquetRowGroup::start).min().orElseThrow(),
                chunks.stream()
                        .mapToLong(ColumnMetaData::getTotal_compressed_size)
                        .sum());
    }

    private static ColumnMetaData metadata(ColumnChunk chunk) {
        if (chunk.isSetCrypto_metadata()) {
            throw new NyalaException(ErrorCode.NOT_SUPPORTED, "encrypted Parquet columns are not supported");
        }
        if (chunk.isSetFile_path() && !required(chunk.getFile_path()).isEmpty()) {
            throw new NyalaException(ErrorCode.NOT_SUPPORTED, "Parquet columns in another file are not supported");
        }
        return required(chunk.getMeta_data());
    }

    /** Some writers give 0 as the offset of a dictionary, whether they have one or not. */
    private static long start(ColumnMetaData chunk) {
        long dictionary = chunk.getDictionary_page_offset();
        return dictionary > 0 ? Math.min(dictionary, chunk.getData_page_offset()) : chunk.getData_page_offset();
    }

    @Override
    public long rowCount() {
        return rowCount;
    }

    @Override
    public ByteRange extent() {
        return extent;
    }

    @Override
    public ColumnStatistics statistics(int column, ReadOptions options) {
        Leaf leaf = schema.leaf(column);
        return new ChunkStatistics(leaf, schema.writer(), zone(leaf, options))
                .read(chunks.get(leaf.index()).getStatistics(), rowCount);
    }

    @Override
    public RowGroupData load(LoadRequest request) {
        long fileLength = request.input().file().length();
        List<Integer> columns = request.columns();
        List<Bytes> loaded = request.input()
                .read(columns.stream()
                        .map(column -> range(schema.leaf(column), fileLength))
                        .toList());
        Buffers buffers = request.input().buffers();
        return column -> {
            Leaf leaf = schema.leaf(column);
            ChunkPages pages = new ChunkPages(
                    loaded.get(columns.indexOf(column)), chunks.get(leaf.index()), schema.writer(), buffers);
            return new ChunkReader(pages, new PageDecoder(leaf, zone(leaf, request.options()), buffers), buffers);
        };
    }

    private ByteRange range(Leaf leaf, long fileLength) {
        ColumnMetaData chunk = chunks.get(leaf.index());
        ByteRange range = new ByteRange(start(chunk), chunk.getTotal_compressed_size());
        if (!schema.writer().leavesDictionaryHeaderOutOfChunkLength() || !range.liesWithin(fileLength)) {
            return range;
        }
        long extra = Math.min(MAX_DICTIONARY_HEADER_LENGTH, fileLength - range.end());
        return new ByteRange(range.offset(), range.length() + extra);
    }

    private ZoneId zone(Leaf leaf, ReadOptions options) {
        return Timestamps.zoneFor(leaf.type(), options, schema.writer());
    }
}
