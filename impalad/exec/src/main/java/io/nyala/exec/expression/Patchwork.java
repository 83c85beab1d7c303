package io.nyala.exec.expression;

import io.nyala.columns.Vector;
import io.nyala.columns.VectorBuilder;
import io.nyala.columns.VectorSelector;
import io.nyala.columns.memory.MemoryAccount;
import io.nyala.metadata.type.SqlType;
import java.util.Arrays;

/** Makes one vector of pieces that each have the values of some rows. */
final class Patchwork {
    private final VectorBuilder pieces;
    private final VectorSelector arranger = new VectorSelector();
    private final Scratch scratch = new Scratch();
    private int size;

    Patchwork(SqlType type, MemoryAccount memory) {
        this.pieces = VectorBuilder.of(type, memory);
    }

    void begin(int rowCount) {
        size = rowCount;
        pieces.clear();
        Arrays.fill(scratch.positions(size), 0, size, 0);
    }

    void add(Vector piece, Rows rows) {
        int[] places = scratch.positions(size);
        int first = pieces.size();
        for (int i = 0; i < rows.count(); i++) {
            places[rows.positions()[i]] = first + i;
        }
        pieces.appendRows(piece, rows.positions(), 0, rows.count());
    }

    /** Adds the last piece. If it is the only one, it is the result. */
    Vector finish(Vector piece, Rows rows) {
        if (pieces.size() == 0) {
            return piece;
        }
        add(piece, rows);
        return arranger.selectFlat(pieces.build(), scratch.positions(size), size);
    }
}
