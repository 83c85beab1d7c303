package io.nyala.storage.orc;

import io.nyala.columns.Batch;
import io.nyala.columns.FlatVector;
import io.nyala.columns.Value;
import io.nyala.columns.VectorBuilder;
import java.util.List;

/**
 * Reads a nested column or a part of one. A part has an entry for each element of a collection around it, and for each
 * struct around it that is not NULL. Its streams move only when an entry is wanted.
 */
abstract sealed class PartReader permits GroupReader, PartReader.Scalars {
    private static final int NO_JUMP = -1;

    final List<PartReader> parts;
    private final RowIndex index;
    private int jumpTarget = NO_JUMP;
    private long entriesToSkip;

    PartReader(List<PartReader> parts, RowIndex index) {
        this.parts = parts;
        this.index = index;
    }

    /** For the column itself, whose entries are rows: uses the row index if that saves work. */
    final void move(long fromRow, long toRow) {
        int stride = index.stride();
        if (stride > 0 && toRow / stride > fromRow / stride && isIndexed()) {
            jump((int) (toRow / stride));
            skip(toRow % stride);
        } else {
            skip(toRow - fromRow);
        }
    }

    private boolean isIndexed() {
        return !index.entries().isEmpty() && parts.stream().allMatch(PartReader::isIndexed);
    }

    private void jump(int indexEntry) {
        jumpTarget = indexEntry;
        entriesToSkip = 0;
        parts.forEach(part -> part.jump(indexEntry));
    }

    final void skip(long count) {
        entriesToSkip += count;
    }

    /** Adds the next entries to those since the last {@link #clear}. */
    final void append(long count) {
        for (long left = count; left > 0; left -= Batch.DEFAULT_SIZE) {
            catchUp();
            decode((int) Math.min(left, Batch.DEFAULT_SIZE));
        }
    }

    final void catchUp() {
        if (jumpTarget != NO_JUMP) {
            Positions positions = new Positions(index.entries().get(jumpTarget));
            seek(positions);
            positions.checkAllTaken();
            jumpTarget = NO_JUMP;
        }
        if (entriesToSkip > 0) {
            pass(entriesToSkip);
            entriesToSkip = 0;
        }
    }

    abstract void seek(Positions positions);

    abstract void pass(long count);

    abstract void decode(int count);

    /** Adds an entry that the streams do not hold. */
    abstract void appendNull();

    abstract void clear();

    abstract FlatVector build();

    static final class Scalars extends PartReader {
        private final OrcColumnReader values;
        private final VectorBuilder builder;

        /** @param values must not use the row index, since its entries are not rows */
        Scalars(OrcColumnReader values, RowIndex index, VectorBuilder builder) {
            super(List.of(), index);
            this.values = values;
            this.builder = builder;
        }

        @Override
        void seek(Positions positions) {
            values.seek(positions);
        }

        @Override
        void pass(long count) {
            values.skip(count);
        }

        @Override
        void decode(int count) {
            builder.append(values.read(count));
        }

        @Override
        void appendNull() {
            builder.append(Value.NULL);
        }

        @Override
        void clear() {
            builder.clear();
        }

        @Override
        FlatVector build() {
            return builder.build();
        }
    }
}
