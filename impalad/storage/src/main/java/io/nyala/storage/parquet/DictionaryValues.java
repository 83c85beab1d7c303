package io.nyala.storage.parquet;

import static io.nyala.storage.io.CorruptDataException.check;

import io.nyala.columns.Batch;
import io.nyala.columns.DictionaryVector;
import io.nyala.columns.FlatVector;
import io.nyala.columns.Layout;
import io.nyala.columns.Value;
import io.nyala.columns.Vector;
import io.nyala.columns.VectorBuilder;
import io.nyala.columns.VectorSelector;
import io.nyala.columns.memory.MemoryAccount;
import io.nyala.storage.io.Bytes;
import java.util.Arrays;

/** The values of pages that hold ids into the chunk's dictionary. A NULL may add an entry to the dictionary. */
final class DictionaryValues implements PageValues {
    /** Finding one id costs about as much as unpacking this many. */
    private static final int SPARSE_RATIO = 32;

    private final MemoryAccount memory;
    private final int[] ids;
    private final int storedSize;
    private final VectorSelector numbers = new VectorSelector();
    private FlatVector dictionary;
    private RleDecoder decoder = new RleDecoder(Bytes.EMPTY, 0);

    DictionaryValues(FlatVector dictionary, MemoryAccount memory) {
        this.memory = memory;
        this.dictionary = dictionary;
        storedSize = dictionary.size();
        ids = memory.grow(new int[0], Batch.DEFAULT_SIZE);
    }

    @Override
    public void open(DataPage page) {
        Bytes data = page.values();
        decoder = data.length() == 0
                ? new RleDecoder(data, 0)
                : new RleDecoder(data.from(1), data.array()[data.offset()]);
    }

    @Override
    public void skip(int count) {
        decoder.skip(count);
    }

    @Override
    public Vector read(int count, int[] positions, int selected) {
        if (selected * SPARSE_RATIO < count) {
            decoder.readSparse(ids, count, positions, selected);
        } else {
            decoder.read(ids, count);
            if (selected < count) {
                keep(positions, selected);
            }
        }
        checkIds(selected);
        return new DictionaryVector(dictionary, ids, selected);
    }

    private void keep(int[] positions, int selected) {
        for (int i = 0; i < selected; i++) {
            ids[i] = ids[positions[i]];
        }
    }

    private void checkIds(int count) {
        int lastId = storedSize - 1;
        int negativeIfAnyIsOutside = 0;
        for (int i = 0; i < count; i++) {
            negativeIfAnyIsOutside |= ids[i] | (lastId - ids[i]);
        }
        check(negativeIfAnyIsOutside >= 0, "a page refers to an entry that the dictionary lacks");
    }

    @Override
    public Vector spread(Vector dense, boolean[] nulls, int size) {
        // Numbers are flattened anyway, and then need no entry for NULL.
        boolean flattens = dictionary.layout() != Layout.BYTES && !dictionary.mayHaveNulls();
        int idOfNull = flattens ? 0 : storedSize;
        for (int i = size - 1, next = dense.size() - 1; i >= 0; i--) {
            ids[i] = nulls[i] ? idOfNull : ids[next--];
        }
        return flattens
                ? numbers.selectFlat(dictionary, ids, size).withNulls(nulls)
                : new DictionaryVector(dictionaryWithNull(), ids, size);
    }

    @Override
    public Vector nulls(int size) {
        Arrays.fill(ids, 0, size, storedSize);
        return new DictionaryVector(dictionaryWithNull(), ids, size);
    }

    private FlatVector dictionaryWithNull() {
        if (dictionary.size() == storedSize) {
            VectorBuilder builder = VectorBuilder.of(dictionary.layout(), memory);
            builder.append(dictionary);
            builder.append(Value.NULL);
            dictionary = builder.build();
        }
        return dictionary;
    }
}
