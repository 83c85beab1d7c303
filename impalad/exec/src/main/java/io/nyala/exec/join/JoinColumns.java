package io.nyala.exec.join;

import io.nyala.columns.Batch;
import io.nyala.columns.BatchSelector;
import io.nyala.columns.ConstantVector;
import io.nyala.columns.DictionaryVector;
import io.nyala.columns.FlatVector;
import io.nyala.columns.Value;
import io.nyala.columns.Vector;
import io.nyala.metadata.type.SqlType;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Assembles chosen columns of a join from rows of its two sides. A side that is absent is all NULL. */
final class JoinColumns {
    private final int[] columns;
    private final int leftWidth;
    private final int width;
    private final int[] leftColumns;
    private final BatchSelector leftSelector;
    private final ConstantVector[] nulls;

    /** @param columns positions in the left columns, the right columns and the mark */
    JoinColumns(int[] columns, List<SqlType> leftTypes, List<SqlType> rightTypes) {
        this.columns = columns;
        leftWidth = leftTypes.size();
        width = leftWidth + rightTypes.size();
        leftColumns =
                Arrays.stream(columns).filter(column -> column < leftWidth).toArray();
        leftSelector = new BatchSelector(leftColumns.length);
        nulls = new ConstantVector[columns.length];
        for (int i = 0; i < columns.length; i++) {
            int column = columns[i];
            SqlType type = column < leftWidth
                    ? leftTypes.get(column)
                    : column < width ? rightTypes.get(column - leftWidth) : SqlType.BOOLEAN;

            nulls[i] = ConstantVector.of(type, Value.NULL, 0);
        }
    }

    /**
     * Some rows of one side.
     *
     * @param rows nothing for all of the batch's rows in order
     */
    record Side(Batch batch, int @Nullable [] rows) {}

    Batch assemble(@Nullable Side left, @Nullable Side right, @Nullable Vector mark, int count) {
        Vector[] vectors = new Vector[columns.length];
        Batch fromLeft = left == null ? null : select(left, count);
        for (int i = 0, nextLeft = 0; i < columns.length; i++) {
            int column = columns[i];
            if (column < leftWidth && fromLeft != null) {
                vectors[i] = fromLeft.column(nextLeft++);
            } else if (column >= leftWidth && column < width && right != null) {
                // The right side never changes, so it serves as a dictionary: values are copied only if they are read.
                FlatVector source = (FlatVector) right.batch().column(column - leftWidth);
                vectors[i] = new DictionaryVector(source, Objects.requireNonNull(right.rows()), count);
            } else {
                vectors[i] = column == width && mark != null ? mark : nulls[i].withSize(count);
            }
        }
        return new Batch(vectors, count);
    }

    private Batch select(Side left, int count) {
        Batch wanted = left.batch().project(leftColumns);
        int[] rows = left.rows();
        return rows == null ? wanted : leftSelector.select(wanted, rows, count);
    }
}
