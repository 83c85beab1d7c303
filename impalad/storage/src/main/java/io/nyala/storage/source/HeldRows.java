package io.nyala.storage.source;

import io.nyala.columns.Batch;
import io.nyala.columns.FlatVector;
import io.nyala.columns.ListVector;
import io.nyala.columns.StructVector;
import io.nyala.columns.VectorSelector;
import io.nyala.metadata.type.Field;
import io.nyala.storage.format.ColumnReader;
import io.nyala.storage.format.Continuation;
import io.nyala.storage.format.FileColumn;
import io.nyala.storage.format.NestedReader;
import io.nyala.storage.format.Projection;
import io.nyala.storage.format.RowGroupData;
import java.util.List;
import java.util.Optional;
import java.util.function.IntFunction;

/** Rows that are in memory already, as the data of a row group, counted or not. */
public final class HeldRows implements RowGroupData {
    private final IntFunction<FlatVector> columns;
    private final List<FileColumn> described;
    private final int size;
    private final Optional<Continuation> rest;
    private int rowsGiven;

    /** @param columns gives all the values of a column that was asked for, by its position among {@code described} */
    public HeldRows(
            List<FileColumn> described, IntFunction<FlatVector> columns, int size, Optional<Continuation> rest) {
        this.described = described;
        this.columns = columns;
        this.size = size;
        this.rest = rest;
    }

    /** The column of a footer whose values have exactly this type. */
    public static FileColumn describe(Field field) {
        return field.type().isNested()
                ? FileColumn.nested(
                        field.name(),
                        field.type().kind(),
                        field.type().fields().stream().map(HeldRows::describe).toList())
                : FileColumn.of(field.name(), field.type());
    }

    /** Reads values that have the shape of the result already. */
    public static NestedReader readerOf(FlatVector all) {
        return new Picker(all);
    }

    @Override
    public ColumnReader reader(int column) {
        return new Picker(columns.apply(column));
    }

    @Override
    public NestedReader nestedReader(Projection wanted) {
        return new Picker(project(columns.apply(wanted.index()), described.get(wanted.index()), wanted));
    }

    /** In the shape that a {@link NestedReader} gives. */
    private static FlatVector project(FlatVector whole, FileColumn column, Projection wanted) {
        return switch (whole) {
            case StructVector structs ->
                new StructVector(parts(structs.fields(), column, wanted), structs.nulls(), structs.size());
            case ListVector lists -> {
                FlatVector elements = lists.elements();
                List<FlatVector> all =
                        column.parts().size() == 1 ? List.of(elements) : ((StructVector) elements).fields();
                yield lists.withElements(new StructVector(parts(all, column, wanted), null, elements.size()));
            }
            default -> whole;
        };
    }

    private static List<FlatVector> parts(List<FlatVector> all, FileColumn column, Projection wanted) {
        return wanted.parts().stream()
                .map(part -> project(all.get(part.index()), column.parts().get(part.index()), part))
                .toList();
    }

    @Override
    public int nextRows(int limit) {
        int count = Math.min(limit, size - rowsGiven);
        rowsGiven += count;
        return count;
    }

    @Override
    public boolean isExhausted() {
        return rowsGiven == size;
    }

    @Override
    public Optional<Continuation> continuation() {
        return rest;
    }

    private static final class Picker extends NestedReader {
        private final FlatVector all;
        private final VectorSelector selector = new VectorSelector();
        private final int[] picked = new int[Batch.DEFAULT_SIZE];
        private int pickedCount;

        Picker(FlatVector all) {
            this.all = all;
        }

        @Override
        protected int rowsThatFit(long first, int count) {
            return count;
        }

        @Override
        protected void clear() {
            pickedCount = 0;
        }

        @Override
        protected void append(long first, int count) {
            for (int i = 0; i < count; i++) {
                picked[pickedCount++] = (int) first + i;
            }
        }

        @Override
        protected FlatVector build() {
            return pickedCount == all.size() ? all : selector.selectFlat(all, picked, pickedCount);
        }
    }
}
