package io.nyala.exec.pipeline;

import io.nyala.columns.ConstantVector;
import io.nyala.columns.FlatVector;
import io.nyala.columns.Value;
import io.nyala.columns.Vector;
import io.nyala.columns.VectorSelector;
import io.nyala.metadata.type.SqlType;

/** A {@link VectorSelector} that can also pick no row, which gives NULL. */
public final class PaddedSelector {
    public static final int NO_ROW = -1;

    private final SqlType type;
    private final VectorSelector selector = new VectorSelector();
    private final VectorSelector flattener = new VectorSelector();
    private int[] safeRows = new int[0];
    private boolean[] nulls = new boolean[0];

    public PaddedSelector(SqlType type) {
        this.type = type;
    }

    public Vector select(Vector source, int[] rows, int count) {
        int missing = 0;
        for (int i = 0; i < count; i++) {
            missing += rows[i] == NO_ROW ? 1 : 0;
        }
        if (missing == 0) {
            return selector.select(source, rows, count);
        }
        if (missing == count) {
            return ConstantVector.of(type, Value.NULL, count);
        }
        // Only the rows that are asked for are sure to be safe to read, so one of them stands in.
        int standIn = 0;
        while (rows[standIn] == NO_ROW) {
            standIn++;
        }
        safeRows = Positions.roomFor(safeRows, count);
        for (int i = 0; i < count; i++) {
            safeRows[i] = rows[i] == NO_ROW ? rows[standIn] : rows[i];
        }
        FlatVector chosen = flattener.flatten(selector.select(source, safeRows, count));
        nulls = nulls.length >= count ? nulls : new boolean[safeRows.length];
        for (int i = 0; i < count; i++) {
            nulls[i] = rows[i] == NO_ROW || chosen.isNull(i);
        }
        return chosen.withNulls(nulls);
    }
}
