package io.nyala.functions.aggregate;

import io.nyala.columns.FlatVector;
import io.nyala.columns.ListVector;
import io.nyala.columns.ValueOrder;
import io.nyala.columns.VectorBuilder;
import io.nyala.columns.VectorHasher;
import io.nyala.columns.memory.MemoryAccount;
import io.nyala.metadata.type.SqlType;
import java.util.Arrays;

/** The values of each group that are not NULL, as an array, in the order of their arrival. */
final class Collect implements Accumulator {
    private static final int EMPTY = 0;

    private final MemoryAccount memory;
    private final boolean distinct;
    private final VectorBuilder values;
    private final VectorBuilder arranged;
    private final VectorHasher hasher = new VectorHasher();
    private int[] groupOf = new int[0];
    private int[] starts = new int[0];
    private int[] lengths = new int[0];
    private int[] order = new int[0];

    // If distinct: the hash of each value with its group, and an open-addressed table of value numbers, from 1.
    private long[] hashes = new long[0];
    private int[] slots = new int[0];

    // The rows of a batch that are about to be added, and their groups.
    private int[] rows = new int[0];
    private int[] rowGroups = new int[0];

    Collect(SqlType type, boolean distinct, MemoryAccount memory) {
        this.memory = memory;
        this.distinct = distinct;
        values = VectorBuilder.of(type, memory);
        arranged = VectorBuilder.of(type, memory);
    }

    @Override
    public void add(Groups groups, FlatVector[] arguments) {
        rows = memory.grow(rows, groups.rows());
        rowGroups = memory.grow(rowGroups, groups.rows());
        int count = 0;
        for (int row = 0; row < groups.rows(); row++) {
            rows[count] = row;
            rowGroups[count] = groups.ids()[row];
            count += arguments[0].isNull(row) ? 0 : 1;
        }
        append(arguments[0], count);
    }

    @Override
    public void merge(Groups groups, FlatVector[] states) {
        ListVector lists = (ListVector) states[0];
        int count = 0;
        for (int row = 0; row < groups.rows(); row++) {
            rows = memory.grow(rows, (long) count + lists.length(row));
            rowGroups = memory.grow(rowGroups, (long) count + lists.length(row));
            for (int i = 0; i < lists.length(row); i++) {
                rows[count] = lists.starts()[row] + i;
                rowGroups[count++] = groups.ids()[row];
            }
        }
        append(lists.elements(), count);
    }

    private void append(FlatVector source, int candidates) {
        int first = values.size();
        groupOf = memory.grow(groupOf, (long) first + candidates);
        int count = distinct ? keepNew(source, candidates) : candidates;
        System.arraycopy(rowGroups, 0, groupOf, first, count);
        values.appendRows(source, rows, 0, count);
    }

    /** Narrows the waiting rows to those whose value is new to its group, and enters them in the table. */
    private int keepNew(FlatVector source, int candidates) {
        FlatVector known = values.build();
        int first = known.size();
        makeRoom((long) first + candidates);
        arranged.clear();
        arranged.appendRows(source, rows, 0, candidates);
        long[] valueHashes = hasher.hash(candidates, arranged.build());
        int count = 0;
        for (int i = 0; i < candidates; i++) {
            long hash = VectorHasher.hash(valueHashes[i] + rowGroups[i]);
            int slot = (int) hash & (slots.length - 1);
            while (slots[slot] != EMPTY && !matches(slots[slot] - 1, hash, known, source, i)) {
                slot = (slot + 1) & (slots.length - 1);
            }
            if (slots[slot] == EMPTY) {
                slots[slot] = first + count + 1;
                hashes[first + count] = hash;
                groupOf[first + count] = rowGroups[i];
                rows[count] = rows[i];
                rowGroups[count++] = rowGroups[i];
            }
        }
        return count;
    }

    private boolean matches(int value, long hash, FlatVector known, FlatVector source, int candidate) {
        if (hashes[value] != hash || groupOf[value] != rowGroups[candidate]) {
            return false;
        }
        return value < known.size()
                ? ValueOrder.compare(known, value, source, rows[candidate]) == 0
                : ValueOrder.compare(source, rows[value - known.size()], source, rows[candidate]) == 0;
    }

    private void makeRoom(long count) {
        hashes = memory.grow(hashes, count);
        if (slots.length >= 2 * count) {
            return;
        }
        memory.release((long) slots.length * Integer.BYTES);
        slots = memory.grow(new int[0], Long.highestOneBit(4 * count));
        for (int value = 0; value < values.size(); value++) {
            int slot = (int) hashes[value] & (slots.length - 1);
            while (slots[slot] != EMPTY) {
                slot = (slot + 1) & (slots.length - 1);
            }
            slots[slot] = value + 1;
        }
    }

    @Override
    public FlatVector[] states(int groupCount) {
        return new FlatVector[] {results(groupCount)};
    }

    /** Sorts the values by group, by counting. */
    @Override
    public FlatVector results(int groupCount) {
        starts = memory.grow(starts, groupCount);
        lengths = memory.grow(lengths, groupCount);
        order = memory.grow(order, values.size());
        Arrays.fill(lengths, 0);
        for (int value = 0; value < values.size(); value++) {
            lengths[groupOf[value]]++;
        }
        int end = 0;
        for (int group = 0; group < groupCount; group++) {
            end += lengths[group];
            starts[group] = end;
        }
        for (int value = values.size() - 1; value >= 0; value--) {
            order[--starts[groupOf[value]]] = value;
        }
        arranged.clear();
        arranged.appendRows(values.build(), order, 0, values.size());
        return new ListVector(arranged.build(), starts, lengths, null, groupCount);
    }
}
