package io.nyala.server.hs2;

import io.nyala.columns.Batch;
import io.nyala.columns.BytesVector;
import io.nyala.columns.DoubleVector;
import io.nyala.columns.LongVector;
import io.nyala.columns.Vector;
import io.nyala.functions.ValueText;
import io.nyala.metadata.type.Field;
import io.nyala.metadata.type.SqlType;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntFunction;
import java.util.function.LongFunction;
import org.apache.hive.service.rpc.thrift.TBinaryColumn;
import org.apache.hive.service.rpc.thrift.TBoolColumn;
import org.apache.hive.service.rpc.thrift.TByteColumn;
import org.apache.hive.service.rpc.thrift.TColumn;
import org.apache.hive.service.rpc.thrift.TDoubleColumn;
import org.apache.hive.service.rpc.thrift.TI16Column;
import org.apache.hive.service.rpc.thrift.TI32Column;
import org.apache.hive.service.rpc.thrift.TI64Column;
import org.apache.hive.service.rpc.thrift.TRowSet;
import org.apache.hive.service.rpc.thrift.TStringColumn;
import org.apache.thrift.TException;
import org.apache.thrift.protocol.TProtocol;

/** Rows in the protocol's columnar form: for each column, a list of values and a bitmap of NULLs. */
final class RowSets {
    private static final ByteBuffer NO_BYTES = ByteBuffer.allocate(0);

    private RowSets() {}

    /** The batch must have flat vectors. */
    static TRowSet encode(List<Field> columns, Batch batch, long firstRow) {
        List<TColumn> encoded = new ArrayList<>();
        for (int i = 0; i < columns.size(); i++) {
            encoded.add(column(columns.get(i).type(), batch.column(i)));
        }
        TRowSet rows = new TRowSet(firstRow, List.of());
        rows.setColumns(encoded);
        return rows;
    }

    private static TColumn column(SqlType type, Vector vector) {
        ByteBuffer nulls = nulls(vector);
        return switch (type.kind()) {
            case BOOLEAN -> TColumn.boolVal(new TBoolColumn(longs(vector, value -> value != 0), nulls));
            case TINYINT -> TColumn.byteVal(new TByteColumn(longs(vector, value -> (byte) value), nulls));
            case SMALLINT -> TColumn.i16Val(new TI16Column(longs(vector, value -> (short) value), nulls));
            case INT -> TColumn.i32Val(new TI32Column(longs(vector, value -> (int) value), nulls));
            case BIGINT -> TColumn.i64Val(new TI64Column(longs(vector, value -> value), nulls));
            case FLOAT, DOUBLE ->
                TColumn.doubleVal(
                        new TDoubleColumn(values(vector, 0.0, row -> ((DoubleVector) vector).values()[row]), nulls));
            case STRING, VARCHAR, CHAR, ARRAY, MAP, STRUCT ->
                TColumn.stringVal(new UndecodedStrings(new TBinaryColumn(slices(vector), nulls)));
            case BINARY -> TColumn.binaryVal(new TBinaryColumn(slices(vector), nulls));
            case NULL, DECIMAL, DATE, TIMESTAMP ->
                TColumn.stringVal(new TStringColumn(
                        values(vector, "", row -> ValueText.format(type, vector.valueAt(row))), nulls));
        };
    }

    private static ByteBuffer nulls(Vector vector) {
        byte[] bits = new byte[Math.ceilDiv(vector.size(), Byte.SIZE)];
        for (int row = 0; row < vector.size(); row++) {
            if (vector.isNull(row)) {
                bits[row / Byte.SIZE] |= (byte) (1 << (row % Byte.SIZE));
            }
        }
        return ByteBuffer.wrap(bits);
    }

    private static <T> List<T> longs(Vector vector, LongFunction<T> narrow) {
        long[] values = ((LongVector) vector).values();
        return values(vector, narrow.apply(0), row -> narrow.apply(values[row]));
    }

    private static List<ByteBuffer> slices(Vector vector) {
        BytesVector bytes = (BytesVector) vector;
        return values(
                vector, NO_BYTES, row -> ByteBuffer.wrap(bytes.data(), bytes.starts()[row], bytes.lengths()[row]));
    }

    private static <T> List<T> values(Vector vector, T forNull, IntFunction<T> value) {
        List<T> values = new ArrayList<>(vector.size());
        for (int row = 0; row < vector.size(); row++) {
            values.add(vector.isNull(row) ? forNull : value.apply(row));
        }
        return values;
    }

    /** Strings and binary values look alike on the wire, so bytes go out as they are, even if they are not UTF-8. */
    private static final class UndecodedStrings extends TStringColumn {
        private static final long serialVersionUID = 1;

        private final TBinaryColumn bytes;

        UndecodedStrings(TBinaryColumn bytes) {
            this.bytes = bytes;
        }

        @Override
        public void write(TProtocol protocol) throws TException {
            bytes.write(protocol);
        }
    }
}
