package io.nyala.columns;

import java.util.Arrays;

/** A {@link VectorSelector} for each column of batches of one width. */
public final class BatchSelector {
    private final VectorSelector[] selectors;

    public BatchSelector(int width) {
        selectors = new VectorSelector[width];
        Arrays.setAll(selectors, _ -> new VectorSelector());
    }

    /** Dictionary vectors that share their ids, as the columns of a join's right side do, go on sharing them. */
    public Batch select(Batch source, int[] rows, int count) {
        Vector[] columns = new Vector[selectors.length];
        for (int i = 0; i < columns.length; i++) {
            int twin = source.earlierColumnWithSameIds(i);
            columns[i] = twin < 0
                    ? selectors[i].select(source.column(i), rows, count)
                    : new DictionaryVector(
                            ((DictionaryVector) source.column(i)).dictionary(),
                            ((DictionaryVector) columns[twin]).ids(),
                            count);
        }
        return new Batch(columns, count);
    }

    public FlatVector[] flatten(Batch source) {
        FlatVector[] columns = new FlatVector[selectors.length];
        for (int i = 0; i < columns.length; i++) {
            columns[i] = selectors[i].flatten(source.column(i));
        }
        return columns;
    }
}
