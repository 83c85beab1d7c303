package io.nyala.storage.parquet;

import static io.nyala.storage.io.CorruptDataException.check;
import static io.nyala.storage.parquet.Thrift.required;

import io.nyala.metadata.error.ErrorCode;
import io.nyala.metadata.error.NyalaException;
import io.nyala.storage.format.ColumnStatistics;
import io.nyala.storage.format.LoadRequest;
import io.nyala.storage.format.Projection;
import io.nyala.storage.format.ReadOptions;
import io.nyala.storage.format.RowGroup;
import io.nyala.storage.format.RowGroupData;
import io.nyala.storage.io.ByteRange;
import io.nyala.storage.io.Bytes;
import io.nyala.storage.io.FileInput;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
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
        check(!chunks.isEmpty() && chunks.size() == schema.leaves().size(), "a row group does not match the schema");
        for (SchemaNode leaf : schema.leaves()) {
            ColumnMetaData chunk = chunks.get(leaf.firstLeaf());
            check(chunk.getType() == leaf.element().getType(), "a column's type differs from the schema");
            check(
                    leaf.nesting().repetition() > 0 || chunk.getNum_values() == rowCount,
                    "a column and its row group differ in their number of rows");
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
        return fieldStatistics(column, List.of(), options);
    }

    @Override
    public ColumnStatistics fieldStatistics(int column, List<Integer> parts, ReadOptions options) {
        Leaf leaf = schema.leaf(column, parts);
        return new ChunkStatistics(leaf, schema.writer(), Timestamps.zoneFor(leaf.type(), options, schema.writer()))
                .read(chunks.get(leaf.index()).getStatistics(), rowCount);
    }

    @Override
    public RowGroupData load(LoadRequest request) {
        FileInput input = request.input();
        List<Integer> leaves = request.projections().stream()
                .flatMap(wanted -> leaves(schema.columns().get(wanted.index()), wanted))
                .distinct()
                .toList();
        List<Bytes> loaded = input.read(
                leaves.stream().map(leaf -> range(leaf, input.file().length())).toList());
        Map<Integer, Bytes> byLeaf = new HashMap<>();
        for (int i = 0; i < leaves.size(); i++) {
            byLeaf.put(leaves.get(i), loaded.get(i));
        }
        return new LoadedRowGroup(schema, this, byLeaf, request.options(), input.buffers());
    }

    private Stream<Integer> leaves(ParquetColumn column, Projection wanted) {
        return wanted.parts().isEmpty()
                ? Stream.of(smallestLeaf(column))
                : wanted.parts().stream().flatMap(part -> leaves(column.parts().get(part.index()), part));
    }

    /** A scalar's own leaf. Any leaf below a nested value has its NULLs and lengths. */
    int smallestLeaf(ParquetColumn column) {
        return IntStream.range(column.node().firstLeaf(), column.node().endLeaf())
                .boxed()
                .min(Comparator.comparingLong(leaf -> chunks.get(leaf).getTotal_compressed_size()))
                .orElseThrow();
    }

    ColumnMetaData chunk(int leaf) {
        return chunks.get(leaf);
    }

    private ByteRange range(int leaf, long fileLength) {
        ColumnMetaData chunk = chunks.get(leaf);
        ByteRange range = new ByteRange(start(chunk), chunk.getTotal_compressed_size());
        if (!schema.writer().leavesDictionaryHeaderOutOfChunkLength() || !range.liesWithin(fileLength)) {
            return range;
        }
        long extra = Math.min(MAX_DICTIONARY_HEADER_LENGTH, fileLength - range.end());
        return new ByteRange(range.offset(), range.length() + extra);
    }
}
