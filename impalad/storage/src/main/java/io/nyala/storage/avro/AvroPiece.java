package io.nyala.storage.avro;

import static io.nyala.storage.io.CorruptDataException.check;

import io.nyala.storage.encoding.SyncMarker;
import io.nyala.storage.format.ColumnStatistics;
import io.nyala.storage.format.LoadRequest;
import io.nyala.storage.format.ReadOptions;
import io.nyala.storage.format.RowGroup;
import io.nyala.storage.format.RowGroupData;
import io.nyala.storage.io.ByteRange;
import io.nyala.storage.io.Bytes;
import io.nyala.storage.io.FileInput;
import java.util.List;

/**
 * The blocks that start in some bytes of a file. A block is a count of rows, a length, that many bytes, and the sync
 * marker. Whoever reads a block checks its marker, so a damaged one cannot hide the next block from its piece.
 */
record AvroPiece(AvroHeader header, Reading rows, ByteRange extent, long rowCount) implements RowGroup {
    AvroPiece withRowCount(long counted) {
        return new AvroPiece(header, rows, extent, counted);
    }

    @Override
    public ColumnStatistics statistics(int column, ReadOptions options) {
        return ColumnStatistics.UNKNOWN;
    }

    @Override
    public RowGroupData load(LoadRequest request) {
        return new AvroRows(header, rows, wholeBlocks(request.input()), request);
    }

    /** Runs of blocks. The last block may reach far beyond the piece, and is then read by itself. */
    private List<Bytes> wholeBlocks(FileInput file) {
        long fileLength = file.file().length();
        long from = extent.offset() - SyncMarker.LENGTH;
        long to = Math.min(fileLength, extent.end() + 2 * AvroInput.MAX_NUMBER_LENGTH);
        Bytes window = file.read(new ByteRange(from, to - from));
        int first = header.sync().endIn(window);
        int next = first;
        while (from + next < extent.end()) {
            AvroInput block = new AvroInput(window.from(next));
            block.readLong();
            long length = block.readLong();
            long start = to - block.remaining();
            check(length >= 0 && length <= fileLength - start - SyncMarker.LENGTH, "it ends in the middle of a block");
            long end = start + length + SyncMarker.LENGTH;
            if (end > to) {
                return List.of(
                        window.slice(first, next - first), file.read(new ByteRange(from + next, end - from - next)));
            }
            next = (int) (end - from);
        }
        return List.of(window.slice(first, next - first));
    }
}
