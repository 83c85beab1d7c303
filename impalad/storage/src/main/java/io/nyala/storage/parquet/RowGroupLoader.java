package io.nyala.storage.parquet;

import io.nyala.columns.FlatVector;
import io.nyala.storage.format.Constraint;
import io.nyala.storage.format.LoadRequest;
import io.nyala.storage.format.NoRows;
import io.nyala.storage.format.RowGroupData;
import io.nyala.storage.format.SkippedRows.Evidence;
import io.nyala.storage.io.ByteRange;
import io.nyala.storage.io.Bytes;
import io.nyala.storage.io.CorruptDataException;
import io.nyala.storage.io.FileInput;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * One load of a row group. Dictionaries and Bloom filters may rule out all of it, and the page index some of its rows.
 * Then only the pages that hold one of the other rows are read.
 */
final class RowGroupLoader {
    /** The bytes to read of a chunk: see {@link LoadedChunk}. */
    private record Reading(int leaf, ByteRange head, List<PageSpan> picked) {}

    private final ParquetSchema schema;
    private final ParquetRowGroup rowGroup;
    private final LoadRequest request;
    private final FileInput input;
    private final PageIndex index;
    private final Map<Integer, ChunkDictionary> dictionaries = new HashMap<>();

    RowGroupLoader(ParquetSchema schema, ParquetRowGroup rowGroup, LoadRequest request) {
        this.schema = schema;
        this.rowGroup = rowGroup;
        this.request = request;
        input = request.input();
        index = new PageIndex(rowGroup, request);
    }

    RowGroupData load(List<Integer> leaves) {
        List<ChunkFilter> filters =
                request.constraints().stream().map(this::filter).toList();
        input.expect(() -> filters.isEmpty()
                ? Stream.empty()
                : leaves.stream().map(rowGroup::chunk).flatMap(this::placesOf));
        for (ChunkFilter filter : filters) {
            Evidence evidence = filter.chunk().usesOnlyItsDictionary() ? Evidence.DICTIONARY : Evidence.BLOOM_FILTER;
            if (filter.mayExcludeAll() && !passes(filter, evidence)) {
                request.skipped().add(evidence, rowGroup.rowCount());
                return new NoRows(rowGroup.rowCount());
            }
        }
        ExcludedRows excluded = index.exclude(
                filters.stream().filter(ChunkFilter::mayExcludePages).toList(), schema.writer());
        long excludedCount = excluded.count();
        request.skipped().add(Evidence.INDEX, excludedCount);
        if (excludedCount == rowGroup.rowCount()) {
            return new NoRows(excludedCount);
        }
        if (excludedCount > 0) {
            index.locatePages(leaves);
        }
        List<Reading> readings =
                leaves.stream().map(leaf -> plan(leaf, excluded)).toList();
        return new LoadedRowGroup(schema, rowGroup, read(readings), excluded.ranges(), request);
    }

    private Stream<ByteRange> placesOf(Chunk chunk) {
        ByteRange pages = chunk.range(schema.writer(), input.file().length());
        return chunk.mayHaveSeveralPages()
                ? Stream.of(pages, chunk.offsetIndex(), chunk.columnIndex())
                : Stream.of(pages);
    }

    private ChunkFilter filter(Constraint constraint) {
        Leaf leaf = schema.leaf(constraint.column(), constraint.fields(), request.options());
        return new ChunkFilter(constraint, leaf, rowGroup.chunk(leaf.index()), rowGroup.statistics(leaf));
    }

    private boolean passes(ChunkFilter filter, Evidence evidence) {
        try {
            return evidence == Evidence.DICTIONARY
                    ? filter.constraint().mayMatchAny(dictionary(filter))
                    : filter.passesBloomFilter(input);
        } catch (CorruptDataException e) {
            // The rows can do without a Bloom filter, and their reader reports a dictionary that they need.
            if (evidence == Evidence.BLOOM_FILTER) {
                request.warnings()
                        .accept("the Bloom filter of column `%s` is not used: %s"
                                .formatted(filter.chunk().name(), e.getMessage()));
            }
            return true;
        }
    }

    private FlatVector dictionary(ChunkFilter filter) {
        return dictionaries
                .computeIfAbsent(filter.leaf().index(), _ -> ChunkDictionary.read(input, filter.leaf(), filter.chunk()))
                .entries();
    }

    private Reading plan(int leaf, ExcludedRows excluded) {
        ByteRange whole =
                rowGroup.chunk(leaf).range(schema.writer(), input.file().length());
        ChunkDictionary dictionary = dictionaries.get(leaf);
        long start = dictionary == null ? whole.offset() : dictionary.end();
        List<PageSpan> pages = index.pages(leaf);
        List<PageSpan> picked = pages.stream()
                .filter(page -> !excluded.containsAll(page.rows()))
                .toList();
        return picked.size() == pages.size()
                ? new Reading(leaf, new ByteRange(start, whole.end() - start), List.of())
                : new Reading(
                        leaf, new ByteRange(start, pages.getFirst().bytes().offset() - start), picked);
    }

    private Map<Integer, LoadedChunk> read(List<Reading> readings) {
        Iterator<Bytes> loaded = input.read(readings.stream()
                        .flatMap(reading -> Stream.concat(
                                Stream.of(reading.head), reading.picked.stream().map(PageSpan::bytes)))
                        .toList())
                .iterator();
        Map<Integer, LoadedChunk> chunks = new HashMap<>();
        for (Reading reading : readings) {
            Bytes head = loaded.next();
            List<LoadedChunk.Page> picked = new ArrayList<>();
            reading.picked.forEach(page -> picked.add(new LoadedChunk.Page(page.rows(), loaded.next())));
            ChunkDictionary dictionary = dictionaries.get(reading.leaf);
            chunks.put(
                    reading.leaf,
                    new LoadedChunk(
                            rowGroup.chunk(reading.leaf).metadata(),
                            dictionary == null ? null : dictionary.entries(),
                            head,
                            picked));
        }
        return chunks;
    }
}
