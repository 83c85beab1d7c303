package io.nyala.storage.parquet;

import io.nyala.columns.Batch;
import io.nyala.columns.FlatVector;
import io.nyala.columns.Layout;
import io.nyala.columns.Vector;
import io.nyala.storage.io.Buffers;
import java.util.Objects;
import org.apache.parquet.format.Encoding;
import org.jspecify.annotations.Nullable;

/** Decodes the rows of one page after another. A page stores no value for a NULL, so rows are mapped to values here. */
final class PageDecoder {
    private final Leaf leaf;
    private final Runnable outOfRange;
    private final Buffers buffers;
    private final DirectValues directValues;
    private final Scratch scratch;
    private final Presence presence = new Presence();
    private @Nullable DictionaryValues dictionaryValues;
    private PageValues values;
    private @Nullable RleDecoder levels;

    /** @param outOfRange called when a stored value is read as NULL, since its type has no such value */
    PageDecoder(Leaf leaf, Runnable outOfRange, Buffers buffers) {
        this.leaf = leaf;
        this.outOfRange = outOfRange;
        this.buffers = buffers;
        directValues = new DirectValues(leaf, outOfRange, buffers);
        values = directValues;
        scratch = new Scratch(Batch.DEFAULT_SIZE, buffers);
    }

    Layout layout() {
        return Layout.of(leaf.type().sqlType());
    }

    /** Starts on the page at which {@code pages} stands. */
    void open(ChunkPages pages) {
        DataPage page = pages.open(leaf.nesting());
        openValues(page, pages);
        // Most pages of an optional column have no NULL, and are then read like those of a required one.
        levels = page.definitions();
        if (levels != null && levels.skipIfAll(1, page.size())) {
            levels = null;
        }
    }

    /** Starts on a page's values alone, for a caller that reads its levels. */
    PageValues openValues(DataPage page, ChunkPages pages) {
        if (page.encoding() == Encoding.RLE_DICTIONARY || page.encoding() == Encoding.PLAIN_DICTIONARY) {
            if (dictionaryValues == null) {
                FlatVector entries = pages.dictionary(leaf);
                if (entries.mayHaveNulls()) {
                    outOfRange.run();
                }
                dictionaryValues = new DictionaryValues(entries, buffers);
            }
            values = dictionaryValues;
        } else {
            values = directValues;
        }
        values.open(page);
        return values;
    }

    void skip(int count) {
        int present = count;
        for (int left = count; levels != null && left > 0; left -= scratch.capacity()) {
            int step = Math.min(left, scratch.capacity());
            present -= step - readLevels(step);
        }
        if (present > 0) {
            values.skip(present);
        }
    }

    /** Moves past {@code count} rows, and returns those that {@code rows} lists. */
    Vector read(int count, int[] rows, int selected) {
        int present = levels == null ? count : readLevels(count);
        return present == count ? values.read(count, rows, selected) : readWithNulls(count, present, rows, selected);
    }

    /** Returns how many rows have a value. Unless all do, {@link #presence} then knows which. */
    private int readLevels(int count) {
        RleDecoder decoder = Objects.requireNonNull(levels);
        return decoder.skipIfAll(1, count) ? count : presence.read(decoder, count);
    }

    private Vector readWithNulls(int count, int present, int[] rows, int selected) {
        boolean[] nulls = scratch.nulls();
        int[] wanted = ChunkReader.ALL_ROWS;
        int wantedCount = present;
        if (selected == count) {
            presence.markNulls(count, nulls);
        } else {
            wanted = scratch.starts();
            wantedCount = presence.locate(rows, selected, nulls, wanted);
        }
        if (wantedCount == 0) {
            if (present > 0) {
                values.skip(present);
            }
            return values.nulls(selected);
        }
        Vector dense = values.read(present, wanted, wantedCount);
        return wantedCount == selected ? dense : values.spread(dense, nulls, selected);
    }
}
