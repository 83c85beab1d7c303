package io.nyala.server.hs2;

import io.nyala.columns.Batch;
import io.nyala.metadata.type.Field;
import java.util.ArrayList;
import java.util.List;
import org.apache.hive.service.rpc.thrift.TRowSet;
import org.apache.thrift.TException;
import org.apache.thrift.protocol.TField;
import org.apache.thrift.protocol.TList;
import org.apache.thrift.protocol.TProtocol;
import org.apache.thrift.protocol.TStruct;
import org.apache.thrift.protocol.TType;

/** Rows in the protocol's columnar form. */
final class RowSets {
    private RowSets() {}

    /** The batch must have flat vectors. The result can only be written, and only in Thrift's binary protocol. */
    static TRowSet encode(List<Field> columns, Batch batch, long firstRow) {
        List<EncodedColumn> encoded = new ArrayList<>();
        for (int i = 0; i < columns.size(); i++) {
            encoded.add(EncodedColumn.of(columns.get(i).type(), batch.column(i)));
        }
        return new EncodedRowSet(firstRow, encoded);
    }

    /** Thrift's own classes would want an object for each value. */
    private static final class EncodedRowSet extends TRowSet {
        private static final long serialVersionUID = 1;

        private final transient List<EncodedColumn> encoded;

        EncodedRowSet(long firstRow, List<EncodedColumn> encoded) {
            super(firstRow, List.of());
            this.encoded = encoded;
        }

        @Override
        public void write(TProtocol out) throws TException {
            out.writeStructBegin(new TStruct());
            out.writeFieldBegin(new TField("", TType.I64, _Fields.START_ROW_OFFSET.getThriftFieldId()));
            out.writeI64(getStartRowOffset());
            out.writeFieldBegin(new TField("", TType.LIST, _Fields.ROWS.getThriftFieldId()));
            out.writeListBegin(new TList(TType.STRUCT, 0));
            out.writeFieldBegin(new TField("", TType.LIST, _Fields.COLUMNS.getThriftFieldId()));
            out.writeListBegin(new TList(TType.STRUCT, encoded.size()));
            for (EncodedColumn column : encoded) {
                column.write(out);
            }
            out.writeFieldStop();
        }
    }
}
