package io.nyala.storage.orc;

import io.nyala.storage.io.CorruptDataException;
import org.apache.orc.OrcProto;

/** Where a column's streams stand at one entry of its row index. Each decoder takes its numbers in turn. */
final class Positions {
    private final OrcProto.RowIndexEntry entry;
    private int taken;

    Positions(OrcProto.RowIndexEntry entry) {
        this.entry = entry;
    }

    long next() {
        CorruptDataException.check(taken < entry.getPositionsCount(), "an entry of the row index lacks positions");
        long position = entry.getPositions(taken++);
        CorruptDataException.check(position >= 0, "the row index holds a negative position");
        return position;
    }

    void checkAllTaken() {
        CorruptDataException.check(taken == entry.getPositionsCount(), "an entry of the row index has spare positions");
    }
}
