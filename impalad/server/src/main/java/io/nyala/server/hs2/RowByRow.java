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
import org.apache.hive.service.rpc.thrift.TBoolValue;
import org.apache.hive.service.rpc.thrift.TByteValue;
import org.apache.hive.service.rpc.thrift.TColumnValue;
import org.apache.hive.service.rpc.thrift.TDoubleValue;
import org.apache.hive.service.rpc.thrift.TI16Value;
import org.apache.hive.service.rpc.thrift.TI32Value;
import org.apache.hive.service.rpc.thrift.TI64Value;
import org.apache.hive.service.rpc.thrift.TRow;
import org.apache.hive.service.rpc.thrift.TRowSet;
import org.apache.hive.service.rpc.thrift.TStringValue;
import org.apache.thrift.TException;
import org.apache.thrift.protocol.TProtocol;

/** Rows as the protocol had them before version 6: a list of values for each, in which NULL is a value left unset. */
final class RowByRow {
    private RowByRow() {}

    /** The batch must have flat vectors. */
    static TRowSet encode(List<Field> columns, Batch batch, long firstRow) {
        List<TRow> rows = new ArrayList<>(batch.size());
        for (int row = 0; row < batch.size(); row++) {
            List<TColumnValue> values = new ArrayList<>(columns.size());
            for (int i = 0; i < columns.size(); i++) {
                SqlType type = columns.get(i).type();
                Vector vector = batch.column(i);
                values.add(vector.isNull(row) ? nullOf(type) : value(type, vector, row));
            }
            rows.add(new TRow(values));
        }
        return new TRowSet(firstRow, rows);
    }

    private static TColumnValue nullOf(SqlType type) {
        return switch (type.kind()) {
            case BOOLEAN -> TColumnValue.boolVal(new TBoolValue());
            case TINYINT -> TColumnValue.byteVal(new TByteValue());
            case SMALLINT -> TColumnValue.i16Val(new TI16Value());
            case INT -> TColumnValue.i32Val(new TI32Value());
            case BIGINT -> TColumnValue.i64Val(new TI64Value());
            case FLOAT, DOUBLE -> TColumnValue.doubleVal(new TDoubleValue());
            default -> TColumnValue.stringVal(new TStringValue());
        };
    }

    private static TColumnValue value(SqlType type, Vector vector, int row) {
        TColumnValue value = nullOf(type);
        switch (type.kind()) {
            case BOOLEAN -> value.getBoolVal().setValue(whole(vector, row) != 0);
            case TINYINT -> value.getByteVal().setValue((byte) whole(vector, row));
            case SMALLINT -> value.getI16Val().setValue((short) whole(vector, row));
            case INT -> value.getI32Val().setValue((int) whole(vector, row));
            case BIGINT -> value.getI64Val().setValue(whole(vector, row));
            case FLOAT, DOUBLE -> value.getDoubleVal().setValue(((DoubleVector) vector).values()[row]);
            case NULL, DECIMAL, DATE, TIMESTAMP ->
                value.getStringVal().setValue(ValueText.format(type, vector.valueAt(row)));
            case STRING, VARCHAR, CHAR, BINARY, ARRAY, MAP, STRUCT -> {
                BytesVector bytes = (BytesVector) vector;
                value.setStringVal(
                        new Undecoded(ByteBuffer.wrap(bytes.data(), bytes.starts()[row], bytes.lengths()[row])));
            }
        }
        return value;
    }

    private static long whole(Vector vector, int row) {
        return ((LongVector) vector).values()[row];
    }

    /** These versions have no binary values, so bytes go out as a string, even if they are not UTF-8. */
    private static final class Undecoded extends TStringValue {
        private static final long serialVersionUID = 1;

        private final transient ByteBuffer bytes;

        Undecoded(ByteBuffer bytes) {
            this.bytes = bytes;
        }

        @Override
        public void write(TProtocol protocol) throws TException {
            new Struct().binary(1, bytes).write(protocol);
        }
    }
}
