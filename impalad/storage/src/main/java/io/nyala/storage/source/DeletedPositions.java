package io.nyala.storage.source;

import io.nyala.storage.format.RowGroup;
import io.nyala.storage.format.RowGroupData;
import io.nyala.storage.format.Sieve;
import io.nyala.storage.format.SievedRowGroup;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;

/** Drops the rows of a file by their positions in it. */
public final class DeletedPositions implements Sieve {
    private final BitSet deleted;
    private final int start;

    private DeletedPositions(BitSet deleted, int start) {
        this.deleted = deleted;
        this.start = start;
    }

    /** For one row group, from whose first row the positions count. */
    public static Sieve ofRowGroup(BitSet deleted) {
        return new DeletedPositions(deleted, 0);
    }

    /** The row groups of a file without those rows. One that loses none stays as it is. The set must not change. */
    public static List<RowGroup> removeFrom(List<RowGroup> all, BitSet deleted) {
        List<RowGroup> groups = new ArrayList<>();
        long start = 0;
        for (RowGroup group : all) {
            int next = start > Integer.MAX_VALUE ? -1 : deleted.nextSetBit((int) start);
            boolean losesRows = next >= 0 && next - start < group.rowCount();
            groups.add(losesRows ? new SievedRowGroup(group, new DeletedPositions(deleted, (int) start)) : group);
            start += group.rowCount() == RowGroup.UNCOUNTED ? 0 : group.rowCount();
        }
        return groups;
    }

    @Override
    public List<Integer> columns() {
        return List.of();
    }

    @Override
    public Pass start(RowGroupData data) {
        return (firstRow, count, kept) -> {
            int from = Math.toIntExact(start + firstRow);
            long[] words = Arrays.copyOf(deleted.get(from, from + count).toLongArray(), Math.ceilDiv(count, Long.SIZE));
            int size = 0;
            for (int row = 0; row < count; row++) {
                kept[size] = row;
                size += (int) (~words[row >>> 6] >>> row & 1);
            }
            return size;
        };
    }
}
