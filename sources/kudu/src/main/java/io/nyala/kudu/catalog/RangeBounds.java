package io.nyala.kudu.catalog;

import io.nyala.kudu.KuduColumns;
import io.nyala.metadata.error.ErrorCode;
import io.nyala.metadata.error.NyalaException;
import io.nyala.proto.SourceProto.Constant;
import io.nyala.proto.SourceProto.KeyRange;
import java.util.List;
import org.apache.kudu.ColumnSchema;
import org.apache.kudu.Schema;
import org.apache.kudu.client.PartialRow;
import org.apache.kudu.client.RangePartitionBound;

/** A range partition as Kudu's client takes it. */
record RangeBounds(PartialRow lower, PartialRow upper, RangePartitionBound lowerKind, RangePartitionBound upperKind) {

    static RangeBounds of(KeyRange range, Schema schema, List<ColumnSchema> columns) {
        // Kudu wants an open bound to be of the usual kind.
        return new RangeBounds(
                row(range.getLowerList(), schema, columns),
                row(range.getUpperList(), schema, columns),
                kind(range.getLowerCount() == 0 || range.getIncludesLower()),
                kind(range.getUpperCount() > 0 && range.getIncludesUpper()));
    }

    private static RangePartitionBound kind(boolean isIncluded) {
        return isIncluded ? RangePartitionBound.INCLUSIVE_BOUND : RangePartitionBound.EXCLUSIVE_BOUND;
    }

    private static PartialRow row(List<Constant> values, Schema schema, List<ColumnSchema> columns) {
        if (!values.isEmpty() && values.size() != columns.size()) {
            throw new NyalaException(
                    ErrorCode.INVALID_QUERY,
                    "a bound of a range needs a value for each of %s, but has %d"
                            .formatted(columns.stream().map(KuduColumns::name).toList(), values.size()));
        }
        PartialRow row = schema.newPartialRow();
        for (int i = 0; i < values.size(); i++) {
            row.addObject(columns.get(i).getName(), StoredValues.of(values.get(i), columns.get(i), "a bound of"));
        }
        return row;
    }
}
