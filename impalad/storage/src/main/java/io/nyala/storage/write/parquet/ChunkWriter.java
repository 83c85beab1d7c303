package io.nyala.storage.write.parquet;

import io.nyala.columns.FlatVector;
import io.nyala.columns.memory.MemoryAccount;
import io.nyala.storage.write.StagedFile;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.EnumMap;
import java.util.Map;
import org.apache.parquet.format.ColumnIndex;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.CompressionCodec;
import org.apache.parquet.format.DataPageHeader;
import org.apache.parquet.format.DictionaryPageHeader;
import org.apache.parquet.format.Encoding;
import org.apache.parquet.format.OffsetIndex;
import org.apache.parquet.format.PageEncodingStats;
import org.apache.parquet.format.PageLocation;
import org.apache.parquet.format.PageType;
import org.jspecify.annotations.Nullable;

/** One leaf's part of a row group. Its pages start at rows, and wait in memory until the group ends. */
final class ChunkWriter {
    /** Few enough for the page index to skip much. */
    private static final int PAGE_ROWS = 20_000;

    private static final int PAGE_BYTES = 1 << 20;
    private static final int PAGE_ENTRIES = 1 << 18;

    private final Leaf leaf;
    private final Pages pages;
    private final HybridEncoder repetitions;
    private final HybridEncoder definitions;
    private final ValueEncoder values;
    private final PageStatistics statistics;
    private final @Nullable BloomFilterBuilder bloomFilter;
    private final Deque<DataPage> stored = new ArrayDeque<>();
    private final Map<Encoding, Integer> pagesByEncoding = new EnumMap<>(Encoding.class);
    private long storedBytes;
    private long storedEntries;
    private long storedRows;
    private int pageRows;
    private int pageValues;

    private record DataPage(Pages.Stored page, long firstRow) {}

    /** What the end of the file says about a chunk. */
    record Written(ColumnMetaData metadata, @Nullable ColumnIndex columnIndex, OffsetIndex offsetIndex) {}

    ChunkWriter(Leaf leaf, Pages pages, @Nullable BloomFilterBuilder bloomFilter, MemoryAccount memory) {
        this.leaf = leaf;
        this.pages = pages;
        this.bloomFilter = bloomFilter;
        repetitions = new HybridEncoder(memory);
        definitions = new HybridEncoder(memory);
        values = new ValueEncoder(leaf, bloomFilter, memory);
        statistics = new PageStatistics(leaf);
    }

    /** Takes the rows of a column that is not nested, of which none is NULL. */
    void addRows(FlatVector rows) {
        definitions.addRepeated(leaf.maxDefinition(), rows.size());
        addValues(rows, rows.size());
    }

    /** Takes the entries of whole rows, and the values of those that have one. */
    void add(Entries entries, FlatVector present) {
        definitions.add(entries.definitions(), entries.size());
        int rows = entries.size();
        if (leaf.maxRepetition() > 0) {
            repetitions.add(entries.repetitions(), entries.size());
            for (int level : entries.repetitions()) {
                rows -= level == 0 ? 0 : 1;
            }
        }
        addValues(present, rows);
    }

    private void addValues(FlatVector present, int rows) {
        values.add(present);
        pageValues += present.size();
        pageRows += rows;
        if (pageRows >= PAGE_ROWS
                || definitions.size() >= PAGE_ENTRIES
                || values.pageBytes() >= PAGE_BYTES
                || values.isDictionaryFull()) {
            endPage();
        }
    }

    private void endPage() {
        int entries = definitions.size();
        PageBuffer body = pages.begin();
        writeLevels(repetitions, leaf.maxRepetition(), body);
        writeLevels(definitions, leaf.maxDefinition(), body);
        ValueEncoder.Page encoded = values.endPage(body);
        DataPageHeader details = new DataPageHeader(entries, encoded.encoding(), Encoding.RLE, Encoding.RLE);
        Pages.Stored page = pages.end(PageType.DATA_PAGE, header -> header.setData_page_header(details));
        stored.add(new DataPage(page, storedRows));
        statistics.addPage(encoded.extremes(), entries - pageValues);
        pagesByEncoding.merge(encoded.encoding(), 1, Integer::sum);
        storedBytes += page.length();
        storedEntries += entries;
        storedRows += pageRows;
        pageRows = 0;
        pageValues = 0;
    }

    private static void writeLevels(HybridEncoder levels, int max, PageBuffer out) {
        if (max > 0) {
            int lengthAt = out.extend(Integer.BYTES);
            levels.writeTo(out, HybridEncoder.bitsFor(max));
            PageBuffer.INTS.set(out.data(), lengthAt, out.size() - lengthAt - Integer.BYTES);
        }
        levels.clear();
    }

    /** About how long the chunk would be if it ended now. */
    long length() {
        return storedBytes + values.pageBytes() + values.dictionaryBytes();
    }

    Written writeTo(StagedFile output, CompressionCodec codec) {
        if (pageRows > 0) {
            endPage();
        }
        long start = output.length();
        ColumnMetaData metadata = new ColumnMetaData()
                .setType(leaf.physical().type())
                .setPath_in_schema(leaf.path())
                .setCodec(codec)
                .setNum_values(storedEntries)
                .setStatistics(statistics.ofChunk());
        long uncompressed = writeDictionary(output, metadata);
        metadata.setData_page_offset(output.length()).addToEncodings(Encoding.RLE);
        pagesByEncoding.forEach((encoding, count) -> {
            metadata.addToEncodings(encoding);
            metadata.addToEncoding_stats(new PageEncodingStats(PageType.DATA_PAGE, encoding, count));
        });
        OffsetIndex offsets = new OffsetIndex();
        for (DataPage next = stored.poll(); next != null; next = stored.poll()) {
            offsets.addToPage_locations(
                    new PageLocation(output.length(), next.page().length(), next.firstRow()));
            uncompressed += next.page().uncompressedLength();
            pages.store(next.page(), output);
        }
        metadata.setTotal_compressed_size(output.length() - start).setTotal_uncompressed_size(uncompressed);
        return new Written(metadata, statistics.columnIndex(), offsets);
    }

    /** Returns its uncompressed length. */
    private long writeDictionary(StagedFile output, ColumnMetaData metadata) {
        int entries = values.writeDictionary(pages.begin());
        if (entries == 0) {
            return 0;
        }
        DictionaryPageHeader details = new DictionaryPageHeader(entries, Encoding.PLAIN_DICTIONARY);
        Pages.Stored page = pages.end(PageType.DICTIONARY_PAGE, header -> header.setDictionary_page_header(details));
        metadata.setDictionary_page_offset(output.length())
                .addToEncoding_stats(new PageEncodingStats(PageType.DICTIONARY_PAGE, Encoding.PLAIN_DICTIONARY, 1));
        pages.store(page, output);
        return page.uncompressedLength();
    }

    /** Follows the chunks of the row group, which readers like to find side by side. */
    void writeBloomFilter(StagedFile output, ColumnMetaData metadata) throws IOException {
        if (bloomFilter != null) {
            long start = output.length();
            bloomFilter.writeTo(output);
            metadata.setBloom_filter_offset(start).setBloom_filter_length((int) (output.length() - start));
        }
    }
}
