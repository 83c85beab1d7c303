package io.nyala.storage.write.parquet;

import io.nyala.columns.FlatVector;
import io.nyala.columns.Layout;
import io.nyala.columns.LongVector;
import io.nyala.columns.VectorSelector;
import io.nyala.columns.memory.MemoryAccount;
import io.nyala.metadata.type.SqlType;
import io.nyala.metadata.type.TypeKind;
import org.apache.parquet.format.Encoding;
import org.jspecify.annotations.Nullable;

/**
 * Encodes the values of one chunk, page by page. It starts with a dictionary, which it gives up if the first page gains
 * nothing by it, and stops adding to when it is full.
 */
final class ValueEncoder {
    private static final int MAX_DICTIONARY_BYTES = 1 << 20;

    private final PhysicalType type;
    private final boolean isBoolean;
    private final boolean isOrdered;
    private final @Nullable BloomFilterBuilder bloomFilter;
    private final Dictionary dictionary;

    /** A page's dictionary ids, or its booleans. */
    private final HybridEncoder ids;

    private final PageBuffer plain;
    private boolean usesDictionary;
    private boolean hasDictionaryPage;
    private long plainBytes;
    private Extremes extremes = new Extremes();

    /** What is known of a page's values once they are written. */
    record Page(Encoding encoding, Extremes extremes) {}

    ValueEncoder(Leaf leaf, @Nullable BloomFilterBuilder bloomFilter, MemoryAccount memory) {
        this.bloomFilter = bloomFilter;
        SqlType sqlType = leaf.type();
        type = leaf.physical();
        isBoolean = sqlType.kind() == TypeKind.BOOLEAN;
        isOrdered = PageStatistics.isOrdered(leaf);
        usesDictionary = !isBoolean;
        dictionary = Dictionary.of(Layout.of(sqlType), memory);
        ids = new HybridEncoder(memory);
        plain = new PageBuffer(memory);
    }

    /** Takes values of which none is NULL. */
    void add(FlatVector values) {
        extremes.countNans(values);
        if (usesDictionary) {
            int at = ids.extend(values.size());
            dictionary.lookUp(values, ids.values(), at);
            plainBytes += hasDictionaryPage ? 0 : type.plainBytes(values);
        } else if (isBoolean) {
            int at = ids.extend(values.size());
            long[] flags = ((LongVector) values).values();
            for (int i = 0; i < values.size(); i++) {
                ids.values()[at + i] = (int) flags[i];
            }
            extremes.addRange(values);
        } else {
            addPlain(values);
        }
    }

    private void addPlain(FlatVector values) {
        type.writePlain(values, plain);
        if (isOrdered) {
            extremes.addRange(values);
        }
    }

    /** About how large the values of the open page are. */
    long pageBytes() {
        return plain.size() + (long) ids.size() * idBits() / Byte.SIZE;
    }

    long dictionaryBytes() {
        if (!usesDictionary && !hasDictionaryPage) {
            return 0;
        }
        return (long) dictionary.size() * (type.width() == 0 ? Integer.BYTES : type.width()) + dictionary.stringBytes();
    }

    /** Whether the open page must end, so that the next can be plain. */
    boolean isDictionaryFull() {
        return usesDictionary && dictionaryBytes() >= MAX_DICTIONARY_BYTES;
    }

    private int idBits() {
        return HybridEncoder.bitsFor(Math.max(1, dictionary.size() - 1));
    }

    Page endPage(PageBuffer out) {
        Encoding encoding = Encoding.PLAIN;
        if (isBoolean) {
            ids.pack(0, ids.size(), 1, out);
        } else if (usesDictionary && dictionary.size() > 0 && writeIds(out)) {
            encoding = Encoding.PLAIN_DICTIONARY;
        } else {
            out.add(plain);
            addToBloomFilter(plain);
        }
        Page page = new Page(encoding, extremes);
        extremes = new Extremes();
        ids.clear();
        plain.truncate(0);
        return page;
    }

    /** Returns false if it has turned the ids back into plain values instead. */
    private boolean writeIds(PageBuffer out) {
        int start = out.size();
        out.add(idBits(), 1);
        ids.writeTo(out, idBits());
        if (!hasDictionaryPage && out.size() - start + dictionaryBytes() >= plainBytes) {
            out.truncate(start);
            usesDictionary = false;
            addPlain(new VectorSelector().selectFlat(dictionary.entries(), ids.values(), ids.size()));
            return false;
        }
        if (isOrdered) {
            extremes.addRange(entriesOfPage());
        }
        hasDictionaryPage = true;
        usesDictionary = !isDictionaryFull();
        return true;
    }

    private FlatVector entriesOfPage() {
        boolean[] seen = new boolean[dictionary.size()];
        int[] all = ids.values();
        for (int i = 0; i < ids.size(); i++) {
            seen[all[i]] = true;
        }
        int[] distinct = new int[Math.min(seen.length, ids.size()) + 1];
        int count = 0;
        for (int id = 0; id < seen.length; id++) {
            distinct[count] = id;
            count += seen[id] ? 1 : 0;
        }
        return new VectorSelector().selectFlat(dictionary.entries(), distinct, count);
    }

    /** Writes the dictionary, if any page needs it, and returns the number of its entries. */
    int writeDictionary(PageBuffer out) {
        if (!hasDictionaryPage) {
            return 0;
        }
        type.writePlain(dictionary.entries(), out);
        addToBloomFilter(out);
        return dictionary.size();
    }

    private void addToBloomFilter(PageBuffer plainValues) {
        if (bloomFilter != null) {
            bloomFilter.add(plainValues, type.width());
        }
    }
}
