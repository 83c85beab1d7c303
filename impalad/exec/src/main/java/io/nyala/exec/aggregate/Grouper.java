package io.nyala.exec.aggregate;

import io.nyala.columns.Batch;
import io.nyala.columns.BatchSelector;
import io.nyala.columns.DictionaryVector;
import io.nyala.columns.FlatVector;
import io.nyala.columns.memory.MemoryAccount;
import io.nyala.exec.keys.KeyTable;
import io.nyala.exec.pipeline.Positions;
import io.nyala.functions.aggregate.Groups;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Finds the group of each row. Where all keys come as dictionaries, it remembers the group of each combination of entries,
 * and so neither hashes nor compares values. Keys that share their ids, as a dimension's do after a join, count as one.
 */
final class Grouper {
    private static final long MAX_COMBINATIONS = 1 << 20;
    /** Clearing the memory of this many combinations costs less than hashing one row. */
    private static final int COMBINATIONS_PER_ROW = 16;

    private final KeyTable table;
    private final BatchSelector flattener;
    private final BatchSelector missSelector;
    private final @Nullable FlatVector[] dictionaries;
    /** By key, the earlier one whose ids it shares, or -1. */
    private final int[] twins;

    private final MemoryAccount memory;
    private long rowsWithDictionaries;
    private boolean remembers;
    private int[] groupByCombination = new int[0];
    private int[] ids = new int[0];
    private int[] combinations = new int[0];
    private int[] misses = new int[0];

    Grouper(KeyTable table, int keyCount, MemoryAccount memory) {
        this.table = table;
        this.memory = memory;
        twins = new int[keyCount];
        flattener = new BatchSelector(keyCount);
        missSelector = new BatchSelector(keyCount);
        dictionaries = new FlatVector[keyCount];
    }

    Groups group(Batch keys) {
        ids = Positions.roomFor(ids, keys.size());
        if (useDictionaries(keys)) {
            groupByEntries(keys);
        } else {
            table.put(flattener.flatten(keys), keys.size(), ids);
        }
        return new Groups(ids, keys.size(), table.size());
    }

    private boolean useDictionaries(Batch keys) {
        long count = 1;
        for (int key = 0; key < keys.width(); key++) {
            if (!(keys.column(key) instanceof DictionaryVector coded)) {
                return false;
            }
            int twin = keys.earlierColumnWithSameIds(key);
            if (!coded.hasDictionary(dictionaries[key]) || twin != twins[key]) {
                dictionaries[key] = coded.dictionary();
                twins[key] = twin;
                rowsWithDictionaries = 0;
                remembers = false;
            }
            count *= twin >= 0 ? 1 : coded.dictionary().size();
            if (count > MAX_COMBINATIONS) {
                return false;
            }
        }
        rowsWithDictionaries += keys.size();
        if (!remembers && keys.width() > 0 && count <= COMBINATIONS_PER_ROW * rowsWithDictionaries) {
            groupByCombination = memory.grow(groupByCombination, count);
            Arrays.fill(groupByCombination, 0, (int) count, KeyTable.ABSENT);
            remembers = true;
        }
        return remembers;
    }

    private void groupByEntries(Batch keys) {
        int rows = keys.size();
        combinations = Positions.roomFor(combinations, rows);
        System.arraycopy(((DictionaryVector) keys.column(0)).ids(), 0, combinations, 0, rows);
        for (int key = 1; key < keys.width(); key++) {
            DictionaryVector coded = (DictionaryVector) keys.column(key);
            if (twins[key] < 0) {
                combine(coded.ids(), coded.dictionary().size(), rows);
            }
        }
        if (!lookUp(rows)) {
            addMisses(keys);
            var _ = lookUp(rows);
        }
    }

    private void combine(int[] entries, int entryCount, int rows) {
        for (int row = 0; row < rows; row++) {
            combinations[row] = combinations[row] * entryCount + entries[row];
        }
    }

    /** False if a combination is new. */
    private boolean lookUp(int rows) {
        int signs = 0;
        for (int row = 0; row < rows; row++) {
            ids[row] = groupByCombination[combinations[row]];
            signs |= ids[row];
        }
        return signs >= 0;
    }

    private void addMisses(Batch keys) {
        misses = Positions.roomFor(misses, keys.size());
        int count = 0;
        for (int row = 0; row < keys.size(); row++) {
            if (groupByCombination[combinations[row]] == KeyTable.ABSENT) {
                // Any group will do for now: it keeps later rows of this combination off the list.
                groupByCombination[combinations[row]] = 0;
                misses[count++] = row;
            }
        }
        table.put(flattener.flatten(missSelector.select(keys, misses, count)), count, ids);
        for (int i = 0; i < count; i++) {
            groupByCombination[combinations[misses[i]]] = ids[i];
        }
    }
}
