package io.nyala.storage.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.nyala.columns.BytesVector;
import io.nyala.columns.Vector;
import io.nyala.metadata.error.ErrorCode;
import io.nyala.metadata.error.NyalaException;
import io.nyala.metadata.type.Field;
import io.nyala.metadata.type.SqlType;
import io.nyala.storage.format.ColumnReader;
import io.nyala.storage.io.Buffers;
import io.nyala.storage.io.Bytes;
import java.util.Arrays;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Reads one column of the lines that were split last: finds its fields, drops their escapes, and parses them. */
final class FieldReader implements ColumnReader {
    private static final int MAX_QUOTED_BYTES = 100;
    /** The arrays here, and the parser's for the widest type. */
    private static final int BYTES_PER_ROW = 2 * Integer.BYTES + 1 + 2 * Long.BYTES;

    private final TextFormat format;
    private final Field column;
    private final int index;
    private final LineSplitter lines;
    private final Buffers buffers;
    private final Consumer<String> warnings;
    private final byte[] nullMarker;
    private final FieldParser parser;
    private final int[] starts;
    private final int[] lengths;
    private final boolean[] nulls;
    private byte[] unescaped = Bytes.EMPTY.array();
    private boolean hasWarned;

    FieldReader(TextFormat format, int index, LineSplitter lines, Buffers buffers, Consumer<String> warnings) {
        this.format = format;
        this.index = index;
        this.lines = lines;
        this.buffers = buffers;
        this.warnings = warnings;
        column = format.columns().get(index);
        nullMarker = format.layout().nullMarker().getBytes(UTF_8);
        int capacity = lines.maxLines();
        buffers.reserve((long) BYTES_PER_ROW * capacity);
        starts = new int[capacity];
        lengths = new int[capacity];
        nulls = new boolean[capacity];
        parser = FieldParser.of(column.type(), capacity, buffers);
    }

    @Override
    public Vector read(int count) {
        return parse(null, count);
    }

    @Override
    public Vector read(int count, int[] rows, int selected) {
        return parse(rows, selected);
    }

    @Override
    public void skip(long count) {}

    private Vector parse(int @Nullable [] rows, int count) {
        boolean hasNulls = locate(rows, count);
        byte[] data = lines.metEscape() ? unescape(count) : lines.data();
        for (int row = parser.parse(data, starts, lengths, nulls, 0, count);
                row < count;
                row = parser.parse(data, starts, lengths, nulls, row + 1, count)) {
            reject(data, row);
            hasNulls = true;
        }
        return parser.values(new BytesVector(data, starts, lengths, hasNulls ? nulls : null, count));
    }

    /** Returns whether any field is NULL. */
    private boolean locate(int @Nullable [] rows, int count) {
        byte[] data = lines.data();
        int shortest = column.type().isText() || column.type().equals(SqlType.BINARY) ? 0 : 1;
        boolean hasNulls = false;
        for (int i = 0; i < count; i++) {
            int line = rows == null ? i : rows[i];
            int start = lines.start(line, index);
            int length = lines.end(line, index) - start;
            boolean isNull = length < shortest || (length == nullMarker.length && isNullMarker(data, start));
            starts[i] = isNull ? 0 : start;
            lengths[i] = isNull ? 0 : length;
            nulls[i] = isNull;
            hasNulls |= isNull;
        }
        return hasNulls;
    }

    private boolean isNullMarker(byte[] data, int start) {
        return nullMarker.length == 0
                || (data[start] == nullMarker[0]
                        && Arrays.equals(data, start, start + nullMarker.length, nullMarker, 0, nullMarker.length));
    }

    /** Copies, since the same field may be read as two columns of the scan. */
    private byte[] unescape(int count) {
        byte escape = format.layout().escape().orElseThrow();
        byte[] data = lines.data();
        unescaped = buffers.atLeast(
                unescaped, Arrays.stream(lengths, 0, count).asLongStream().sum());
        int written = 0;
        for (int row = 0; row < count; row++) {
            int from = starts[row];
            int end = from + lengths[row];
            starts[row] = written;
            for (int i = from; i < end; i++) {
                if (data[i] == escape && i + 1 < end) {
                    i++;
                }
                unescaped[written++] = data[i];
            }
            lengths[row] = written - starts[row];
        }
        return unescaped;
    }

    private void reject(byte[] data, int row) {
        if (format.abortOnError()) {
            String text = new String(data, starts[row], Math.min(lengths[row], MAX_QUOTED_BYTES), UTF_8);
            throw new NyalaException(ErrorCode.INVALID_VALUE, "'" + text + "' is not a valid " + column.type());
        }
        if (!hasWarned) {
            hasWarned = true;
            warnings.accept("fields of column `%s` that are not a valid %s were read as NULL"
                    .formatted(column.name(), column.type()));
        }
        nulls[row] = true;
        lengths[row] = 0;
    }
}
