package io.nyala.storage.parquet;

import io.nyala.storage.format.ColumnReader;
import io.nyala.storage.format.NestedReader;
import io.nyala.storage.format.Projection;
import io.nyala.storage.format.ReadOptions;
import io.nyala.storage.format.RowGroupData;
import io.nyala.storage.io.Buffers;
import io.nyala.storage.io.Bytes;
import java.time.ZoneId;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/**
 * Some chunks of a row group, in memory.
 *
 * @param chunks by leaf
 */
record LoadedRowGroup(
        ParquetSchema schema,
        ParquetRowGroup rowGroup,
        Map<Integer, Bytes> chunks,
        ReadOptions options,
        Buffers buffers)
        implements RowGroupData {

    @Override
    public ColumnReader reader(int column) {
        Leaf leaf = schema.leaf(column, List.of());
        return new ChunkReader(pages(leaf.index()), new PageDecoder(leaf, zone(leaf), buffers), buffers);
    }

    @Override
    public NestedReader nestedReader(Projection wanted) {
        return new ParquetNestedReader(this, schema.columns().get(wanted.index()), wanted);
    }

    /** Of a column or part of which no further part is wanted. */
    LevelReader levels(ParquetColumn column) {
        int leaf = rowGroup.smallestLeaf(column);
        return new LevelReader(pages(leaf), schema.leaves().get(leaf).nesting(), rowGroup.rowCount(), buffers);
    }

    ZoneId zone(Leaf leaf) {
        return Timestamps.zoneFor(leaf.type(), options, schema.writer());
    }

    private ChunkPages pages(int leaf) {
        return new ChunkPages(Objects.requireNonNull(chunks.get(leaf)), rowGroup.chunk(leaf), schema.writer(), buffers);
    }
}
