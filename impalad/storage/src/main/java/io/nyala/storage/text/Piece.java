package io.nyala.storage.text;

import io.nyala.storage.format.ColumnStatistics;
import io.nyala.storage.format.LoadRequest;
import io.nyala.storage.format.ReadOptions;
import io.nyala.storage.format.RowGroup;
import io.nyala.storage.format.RowGroupData;
import io.nyala.storage.io.ByteRange;
import io.nyala.storage.io.Bytes;
import io.nyala.storage.io.FileInput;

/**
 * The lines that start in some bytes of a file. The last of them may end far beyond.
 *
 * @param firstRow where the file's first line after its header starts
 */
record Piece(TextFormat format, ByteRange extent, long firstRow) implements RowGroup {
    /** What is read on each side of a piece, at first. */
    static final int MARGIN = 16 << 10;

    @Override
    public long rowCount() {
        return UNCOUNTED;
    }

    @Override
    public ColumnStatistics statistics(int column, ReadOptions options) {
        return ColumnStatistics.UNKNOWN;
    }

    @Override
    public RowGroupData load(LoadRequest request) {
        return new Lines(format, wholeLines(request.input()), request);
    }

    private Bytes wholeLines(FileInput input) {
        long fileLength = input.file().length();
        for (long margin = MARGIN; ; margin *= 8) {
            long from = Math.max(firstRow, extent.offset() - margin);
            long to = Math.min(fileLength, extent.end() + margin);
            Bytes bytes = input.read(new ByteRange(from, to - from));
            LineStarts lines = new LineStarts(format.layout(), bytes, to == fileLength);
            int before = (int) (extent.offset() - from) - 1;
            int last = (int) (extent.end() - from) - 1;
            // Whether a byte is escaped depends on the whole run of escapes before it.
            if (from == firstRow || lines.escapesBefore(before) < before) {
                int start = before < 0 ? 0 : lines.after(before);
                if (start == LineStarts.UNKNOWN || start > last) {
                    return Bytes.EMPTY;
                }
                int end = lines.after(last);
                if (end != LineStarts.UNKNOWN) {
                    return bytes.slice(start, end - start);
                }
            }
            input.buffers().giveBack(bytes.array());
        }
    }
}
