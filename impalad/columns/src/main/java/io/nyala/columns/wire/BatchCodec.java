package io.nyala.columns.wire;

import io.nyala.columns.Batch;
import io.nyala.columns.BatchSelector;
import io.nyala.columns.BytesVector;
import io.nyala.columns.CopySize;
import io.nyala.columns.DoubleVector;
import io.nyala.columns.FlatVector;
import io.nyala.columns.Layout;
import io.nyala.columns.ListVector;
import io.nyala.columns.LongVector;
import io.nyala.columns.NestedVector;
import io.nyala.columns.StructVector;
import io.nyala.columns.Vector;
import io.nyala.columns.VectorBuilder;
import io.nyala.columns.WideVector;
import io.nyala.metadata.error.ErrorCode;
import io.nyala.metadata.error.NyalaException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.List;

/**
 * Turns a batch into bytes and back.
 *
 * <p>The form is the row and column counts, then for each column its layout, whether it has NULLs, one byte a row if
 * so, and its arrays. Longs that all fit 32 bits go as ints; slices go as their lengths and then their bytes.
 * Lists go as their lengths and then their elements, and structs as their fields, each in the form of a column.
 */
public final class BatchCodec {
    private static final Layout[] LAYOUTS = Layout.values();

    private BatchCodec() {}

    public static byte[] encode(Batch batch) {
        FlatVector[] columns = new BatchSelector(batch.width()).flatten(batch);
        long bound = 2 * Integer.BYTES;
        for (int i = 0; i < columns.length; i++) {
            // In a copy, the elements of lists lie end to end.
            columns[i] = columns[i] instanceof NestedVector ? VectorBuilder.copyOf(columns[i]) : columns[i];
            bound += sizeBound(columns[i]);
        }
        ByteBuffer out = ByteBuffer.allocate(Math.toIntExact(bound)).order(ByteOrder.LITTLE_ENDIAN);
        out.putInt(batch.size()).putInt(columns.length);
        for (FlatVector column : columns) {
            write(column, out);
        }
        return Arrays.copyOf(out.array(), out.position());
    }

    /** The batch's strings are slices of {@code bytes}. */
    public static Batch decode(byte[] bytes) {
        ByteBuffer in = ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN);
        int rows = in.getInt();
        Vector[] columns = new Vector[require(in, in.getInt(), 1)];
        for (int i = 0; i < columns.length; i++) {
            columns[i] = read(bytes, in, require(in, rows, 1));
        }
        return new Batch(columns, rows);
    }

    private static int require(ByteBuffer in, int count, int bytesEach) {
        if (count < 0 || (long) count * bytesEach > in.remaining()) {
            throw new NyalaException(ErrorCode.INTERNAL_ERROR, "a batch from another daemon is cut short");
        }
        return count;
    }

    private static long sizeBound(FlatVector column) {
        long rows = column.size();
        return 4
                + rows
                + switch (column) {
                    case LongVector _, DoubleVector _ -> Long.BYTES * rows;
                    case WideVector _ -> 2 * Long.BYTES * rows;
                    case BytesVector slices -> Integer.BYTES * rows + CopySize.of(slices);
                    case ListVector lists -> Integer.BYTES * rows + sizeBound(lists.elements());
                    case StructVector structs ->
                        Integer.BYTES
                                + structs.fields().stream()
                                        .mapToLong(BatchCodec::sizeBound)
                                        .sum();
                };
    }

    private static void write(FlatVector column, ByteBuffer out) {
        int rows = column.size();
        // The decoder counts on a byte for each row, which a struct without fields would lack.
        boolean[] nulls = column instanceof StructVector(List<FlatVector> fields, boolean[] own, int _)
                        && fields.isEmpty()
                        && own == null
                ? new boolean[rows]
                : column.nulls();
        out.put(layoutTag(column.layout())).put((byte) (nulls == null ? 0 : 1));
        for (int i = 0; nulls != null && i < rows; i++) {
            out.put((byte) (nulls[i] ? 1 : 0));
        }
        switch (column) {
            case LongVector longs -> writeLongs(longs.values(), rows, out);
            case DoubleVector doubles ->
                advance(out, rows * Double.BYTES).asDoubleBuffer().put(doubles.values(), 0, rows);
            case WideVector wide -> {
                writeLongs(wide.highs(), rows, out);
                writeLongs(wide.lows(), rows, out);
            }
            case BytesVector slices -> {
                advance(out, rows * Integer.BYTES).asIntBuffer().put(slices.lengths(), 0, rows);
                for (int i = 0; i < rows; i++) {
                    out.put(slices.data(), slices.starts()[i], slices.lengths()[i]);
                }
            }
            case ListVector lists -> {
                advance(out, rows * Integer.BYTES).asIntBuffer().put(lists.lengths(), 0, rows);
                write(lists.elements(), out);
            }
            case StructVector structs -> {
                out.putInt(structs.fields().size());
                structs.fields().forEach(field -> write(field, out));
            }
        }
    }

    private static byte layoutTag(Layout layout) {
        return (byte) Arrays.asList(LAYOUTS).indexOf(layout);
    }

    private static void writeLongs(long[] values, int rows, ByteBuffer out) {
        long lostBits = 0;
        for (int i = 0; i < rows; i++) {
            lostBits |= values[i] ^ (int) values[i];
        }
        int width = lostBits == 0 ? Integer.BYTES : Long.BYTES;
        ByteBuffer target = advance(out.put((byte) width), rows * width);
        if (width == Long.BYTES) {
            target.asLongBuffer().put(values, 0, rows);
        } else {
            for (int i = 0; i < rows; i++) {
                target.putInt(i * Integer.BYTES, (int) values[i]);
            }
        }
    }

    private static FlatVector read(byte[] bytes, ByteBuffer in, int rows) {
        Layout layout = LAYOUTS[in.get()];
        boolean[] nulls = in.get() == 0 ? null : new boolean[rows];
        for (int i = 0; nulls != null && i < rows; i++) {
            nulls[i] = in.get() != 0;
        }
        return switch (layout) {
            case LONG -> new LongVector(readLongs(in, rows), nulls, rows);
            case DOUBLE -> {
                double[] values = new double[rows];
                advance(in, rows * Double.BYTES).asDoubleBuffer().get(values);
                yield new DoubleVector(values, nulls, rows);
            }
            case WIDE -> new WideVector(readLongs(in, rows), readLongs(in, rows), nulls, rows);
            case BYTES -> readSlices(bytes, in, rows).withNulls(nulls);
            case LIST -> readLists(bytes, in, rows).withNulls(nulls);
            case STRUCT -> {
                FlatVector[] fields = new FlatVector[require(in, in.getInt(), 1)];
                Arrays.setAll(fields, _ -> read(bytes, in, rows));
                yield new StructVector(List.of(fields), nulls, rows);
            }
        };
    }

    private static long[] readLongs(ByteBuffer in, int rows) {
        int width = in.get();
        ByteBuffer source = advance(in, rows * width);
        long[] values = new long[rows];
        if (width == Long.BYTES) {
            source.asLongBuffer().get(values);
        } else {
            for (int i = 0; i < rows; i++) {
                values[i] = source.getInt(i * Integer.BYTES);
            }
        }
        return values;
    }

    private static BytesVector readSlices(byte[] bytes, ByteBuffer in, int rows) {
        int[] lengths = readLengths(in, rows);
        int[] starts = new int[rows];
        int at = in.position();
        for (int i = 0; i < rows; i++) {
            starts[i] = at;
            at += lengths[i];
        }
        in.position(at);
        return new BytesVector(bytes, starts, lengths, null, rows);
    }

    private static ListVector readLists(byte[] bytes, ByteBuffer in, int rows) {
        int[] lengths = readLengths(in, rows);
        int[] starts = new int[rows];
        int total = 0;
        for (int i = 0; i < rows; i++) {
            starts[i] = total;
            total += lengths[i];
        }
        return new ListVector(read(bytes, in, require(in, total, 1)), starts, lengths, null, rows);
    }

    private static int[] readLengths(ByteBuffer in, int rows) {
        int[] lengths = new int[rows];
        advance(in, rows * Integer.BYTES).asIntBuffer().get(lengths);
        return lengths;
    }

    /** The buffer's next bytes, which it then moves past. */
    private static ByteBuffer advance(ByteBuffer buffer, int length) {
        ByteBuffer slice =
                buffer.slice(buffer.position(), require(buffer, length, 1)).order(ByteOrder.LITTLE_ENDIAN);
        buffer.position(buffer.position() + length);
        return slice;
    }
}
