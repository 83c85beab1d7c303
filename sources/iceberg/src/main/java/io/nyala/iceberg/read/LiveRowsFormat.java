package io.nyala.iceberg.read;

import io.nyala.iceberg.PieceDetail;
import io.nyala.metadata.error.ErrorCode;
import io.nyala.metadata.error.NyalaException;
import io.nyala.storage.format.ColumnStatistics;
import io.nyala.storage.format.FileFooter;
import io.nyala.storage.format.FileFormat;
import io.nyala.storage.format.LoadRequest;
import io.nyala.storage.format.ReadOptions;
import io.nyala.storage.format.RowGroup;
import io.nyala.storage.format.RowGroupData;
import io.nyala.storage.format.ScanFiles;
import io.nyala.storage.format.SievedRowGroup;
import io.nyala.storage.io.ByteRange;
import io.nyala.storage.io.DataFile;
import io.nyala.storage.io.FileInput;
import io.nyala.storage.scan.FileRange;
import io.nyala.storage.source.DeletedPositions;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;

/**
 * The data files of one piece, without their deleted rows. A row group that can lose none stays as it is.
 *
 * @param rows gives the table's columns of all rows
 * @param stored gives the files' own columns
 * @param byKeys one for each of the piece's equality deletes
 */
record LiveRowsFormat(
        FileFormat rows, FileFormat stored, PieceDetail piece, PositionDeletes byPosition, List<EqualityDeletes> byKeys)
        implements FileFormat {
    @Override
    public String name() {
        return rows.name();
    }

    @Override
    public FileFooter readFooter(FileInput input) {
        return rows.readFooter(input);
    }

    @Override
    public FileFooter open(DataFile file, ScanFiles files) {
        FileFooter footer = rows.open(file, files);
        PieceDetail.Affected affected = piece.affected().get(file.path());
        if (affected == null) {
            return footer;
        }
        if (footer.rowGroups().stream().mapToLong(RowGroup::rowCount).sum() > Integer.MAX_VALUE) {
            throw new NyalaException(ErrorCode.NOT_SUPPORTED, "it has deletes, and more than 2^31 rows");
        }
        BitSet deleted = byPosition.of(file.path(), files);
        if (affected.equalityDeletes().isEmpty()) {
            return new FileFooter(
                    footer.columns(), DeletedPositions.removeFrom(footer.rowGroups(), deleted), footer.retainedBytes());
        }
        List<RowGroup> groups = new ArrayList<>();
        int start = 0;
        for (RowGroup group : footer.rowGroups()) {
            groups.add(new Compared(group, start, new Origin(file, affected, deleted, files), this));
            start += (int) group.rowCount();
        }
        return new FileFooter(footer.columns(), groups, footer.retainedBytes());
    }

    /** @param deleted by position deletes */
    private record Origin(DataFile file, PieceDetail.Affected affected, BitSet deleted, ScanFiles files) {}

    /** Its keys are compared with the equality deletes only when it is loaded, so one that is skipped costs nothing. */
    private record Compared(RowGroup all, int start, Origin origin, LiveRowsFormat format) implements RowGroup {
        @Override
        public long rowCount() {
            return all.rowCount();
        }

        @Override
        public boolean keepsAllRows() {
            return false;
        }

        @Override
        public ByteRange extent() {
            return all.extent();
        }

        @Override
        public ColumnStatistics statistics(int column, ReadOptions options) {
            return all.statistics(column, options);
        }

        @Override
        public ColumnStatistics fieldStatistics(int column, List<Integer> parts, ReadOptions options) {
            return all.fieldStatistics(column, parts, options);
        }

        @Override
        public RowGroupData load(LoadRequest request) {
            request.input().buffers().reserve(rowCount() / Byte.SIZE);
            BitSet deleted = new BitSet((int) rowCount());
            deleted.or(origin.deleted().get(start, start + (int) rowCount()));
            for (int index : origin.affected().equalityDeletes()) {
                EqualityDeletes deletes = format.byKeys().get(index);
                FileRange keys = new FileRange(
                        origin.file(),
                        deletes.keysOf(format.stored(), format.piece()),
                        new ByteRange(extent().middle(), 1),
                        List.of());
                deletes.find(
                        keys,
                        origin.affected().sequence(),
                        origin.files(),
                        position -> deleted.set((int) position - start));
            }
            return new SievedRowGroup(all, DeletedPositions.ofRowGroup(deleted)).load(request);
        }
    }
}
