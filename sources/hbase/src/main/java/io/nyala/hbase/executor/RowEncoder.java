package io.nyala.hbase.executor;

import static java.util.Objects.requireNonNull;

import com.google.protobuf.ByteString;
import io.nyala.columns.Batch;
import io.nyala.columns.Value;
import io.nyala.hbase.table.MappedColumn;
import io.nyala.hbase.table.TableRecord;
import io.nyala.metadata.error.ErrorCode;
import io.nyala.metadata.error.NyalaException;
import io.nyala.metadata.type.Field;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.OptionalLong;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.hadoop.hbase.HConstants;
import org.apache.hadoop.hbase.client.Put;

/** Turns rows into the cells that HBase is to store. A NULL makes no cell. */
final class RowEncoder {
    /** Either a row, or why HBase cannot hold it. */
    sealed interface Encoded {
        record Row(Put put) implements Encoded {}

        /** @param reason goes on from "a row" */
        record Refused(String reason) implements Encoded {}
    }

    private final List<MappedColumn> columns;
    private final MappedColumn.Key key;
    private final int keyPosition;
    private final OptionalInt timestampPosition;
    private final OptionalLong fixedTimestamp;
    private final ValueEncoder values;

    /** @param given the columns of the batches, among which is the key */
    RowEncoder(TableRecord table, List<Field> given) {
        Map<String, MappedColumn> byName = table.mapping().stream()
                .collect(Collectors.toMap(column -> column.field().name(), column -> column));
        columns = given.stream()
                .map(field -> requireNonNull(byName.get(field.name())))
                .toList();
        key = table.key();
        keyPosition = columns.indexOf(key);
        timestampPosition = IntStream.range(0, columns.size())
                .filter(i -> columns.get(i) instanceof MappedColumn.Timestamp)
                .findFirst();
        fixedTimestamp = table.number("hbase.put.timestamp");
        values = new ValueEncoder(table.textLayout());
    }

    Encoded encode(Batch rows, int row) {
        Value keyValue = rows.column(keyPosition).valueAt(row);
        byte[] keyBytes = keyValue.isNull() ? new byte[0] : values.encode(keyValue, key.field(), key.encoding());
        if (keyBytes.length == 0) {
            return new Encoded.Refused("whose key is NULL or empty");
        } else if (keyBytes.length > HConstants.MAX_ROW_LENGTH) {
            return new Encoded.Refused("whose key has more than " + HConstants.MAX_ROW_LENGTH + " bytes");
        }
        long timestamp = fixedTimestamp.orElseGet(() -> timestampOf(rows, row));
        if (timestamp < 0) {
            return new Encoded.Refused("whose timestamp is before 1970");
        }
        Put put = new Put(keyBytes, timestamp);
        for (int i = 0; i < columns.size(); i++) {
            if (columns.get(i) instanceof MappedColumn.InFamily column
                    && !rows.column(i).isNull(row)) {
                add(put, column, rows.column(i).valueAt(row));
            }
        }
        return put.isEmpty() ? new Encoded.Refused("that has nothing but its key") : new Encoded.Row(put);
    }

    private long timestampOf(Batch rows, int row) {
        return switch (timestampPosition.isPresent()
                ? rows.column(timestampPosition.getAsInt()).valueAt(row)
                : Value.NULL) {
            case Value.OfLong(long millis) -> millis;
            case Value.OfWide(long seconds, long nanos) ->
                Instant.ofEpochSecond(seconds, nanos).toEpochMilli();
            default -> HConstants.LATEST_TIMESTAMP;
        };
    }

    private void add(Put put, MappedColumn.InFamily column, Value value) {
        byte[] family = column.family().toByteArray();
        switch (column) {
            case MappedColumn.OneCell cell ->
                put.addColumn(
                        family, cell.qualifier().toByteArray(), values.encode(value, cell.field(), cell.encoding()));
            case MappedColumn.CellMap map -> {
                for (Value entry : ((Value.OfList) value).elements()) {
                    List<Value> parts = ((Value.OfStruct) entry).fields();
                    if (parts.stream().noneMatch(Value::isNull)) {
                        put.addColumn(
                                family,
                                qualifier(map, parts.getFirst()),
                                values.encode(parts.getLast(), map.valueField(), map.values()));
                    }
                }
            }
        }
    }

    private byte[] qualifier(MappedColumn.CellMap map, Value mapKey) {
        ByteString bytes = ByteString.copyFrom(values.encode(mapKey, map.keyField(), map.keys()));
        if (!map.hidesPrefix() && !bytes.startsWith(map.prefix())) {
            throw new NyalaException(
                    ErrorCode.INVALID_VALUE,
                    "column `%s` holds only keys that begin with '%s', and not '%s'"
                            .formatted(map.field().name(), map.prefix().toStringUtf8(), bytes.toStringUtf8()));
        }
        return (map.hidesPrefix() ? map.prefix().concat(bytes) : bytes).toByteArray();
    }
}
