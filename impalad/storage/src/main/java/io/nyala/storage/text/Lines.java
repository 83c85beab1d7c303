package io.nyala.storage.text;

import io.nyala.storage.format.ColumnReader;
import io.nyala.storage.format.LoadRequest;
import io.nyala.storage.format.RowGroupData;
import io.nyala.storage.io.Bytes;

/** The lines of a piece, in memory. All its readers read the lines that were split last. */
final class Lines implements RowGroupData {
    private final TextFormat format;
    private final LoadRequest request;
    private final LineSplitter splitter;

    Lines(TextFormat format, Bytes lines, LoadRequest request) {
        this.format = format;
        this.request = request;
        int width = request.projections().stream()
                .mapToInt(column -> column.index() + 1)
                .max()
                .orElse(0);
        splitter = new LineSplitter(
                Delimiters.of(format.layout()), lines, width, request.input().buffers());
    }

    @Override
    public boolean isExhausted() {
        return !splitter.hasLines();
    }

    @Override
    public int nextRows(int limit) {
        return splitter.split(limit);
    }

    @Override
    public ColumnReader reader(int column) {
        return new FieldReader(format, column, splitter, request.input().buffers(), request.warnings());
    }
}
