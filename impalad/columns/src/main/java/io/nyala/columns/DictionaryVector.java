package io.nyala.columns;

import org.jspecify.annotations.Nullable;

/**
 * Row {@code i} is entry {@code ids[i]} of the dictionary, whose entries may repeat, be unused or be NULL.
 *
 * <p>Unlike the ids, a dictionary is never overwritten. So what was computed from it holds for every later vector with
 * the same dictionary object.
 */
public record DictionaryVector(FlatVector dictionary, int[] ids, int size) implements Vector {
    /** Whether this is the very dictionary that something was computed from. */
    @SuppressWarnings("ReferenceEquality")
    public boolean hasDictionary(@Nullable FlatVector known) {
        return dictionary == known;
    }

    @Override
    public Layout layout() {
        return dictionary.layout();
    }

    @Override
    public boolean isNull(int row) {
        return dictionary.isNull(ids[row]);
    }

    @Override
    public boolean mayHaveNulls() {
        return dictionary.mayHaveNulls();
    }

    @Override
    public long retainedBytes() {
        return dictionary.retainedBytes() + 4L * ids.length;
    }

    @Override
    public Value valueAt(int row) {
        return dictionary.valueAt(ids[row]);
    }
}
