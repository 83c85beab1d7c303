package io.nyala.columns;

import io.nyala.columns.memory.MemoryAccount;
import io.nyala.metadata.type.SqlType;
import java.util.List;

/** A {@link VectorBuilder} for each column: the way to keep rows of borrowed batches. */
public final class BatchBuilder {
    private final VectorBuilder[] builders;
    private int size;

    public BatchBuilder(List<SqlType> types, MemoryAccount memory) {
        builders = types.stream().map(type -> VectorBuilder.of(type, memory)).toArray(VectorBuilder[]::new);
    }

    /** A copy of flat vectors that shares nothing with its source, and whose memory the caller counts. */
    public static Batch copyOf(Batch source) {
        Vector[] columns = new Vector[source.width()];
        for (int i = 0; i < columns.length; i++) {
            columns[i] = VectorBuilder.copyOf(source.column(i));
        }
        return new Batch(columns, source.size());
    }

    public int size() {
        return size;
    }

    public void reserveRows(int count) {
        for (VectorBuilder builder : builders) {
            builder.reserveRows(count);
        }
    }

    public void reserveText(int column, long bytes) {
        builders[column].reserveText(bytes);
    }

    public void append(Batch source) {
        append(source, 0, source.size());
    }

    public void append(Batch source, int from, int count) {
        for (int i = 0; i < builders.length; i++) {
            builders[i].append(source.column(i), from, count);
        }
        size += count;
    }

    public void appendRows(Batch source, int[] rows, int from, int count) {
        for (int i = 0; i < builders.length; i++) {
            builders[i].appendRows(source.column(i), rows, from, count);
        }
        size += count;
    }

    public void appendRow(List<Value> row) {
        for (int i = 0; i < builders.length; i++) {
            builders[i].append(row.get(i));
        }
        size++;
    }

    /** The rows so far, as flat vectors that stay intact until {@link #clear}. */
    public Batch build() {
        Vector[] columns = new Vector[builders.length];
        for (int i = 0; i < columns.length; i++) {
            columns[i] = builders[i].build();
        }
        return new Batch(columns, size);
    }

    public void clear() {
        for (VectorBuilder builder : builders) {
            builder.clear();
        }
        size = 0;
    }
}
