package io.nyala.hbase.executor;

import io.nyala.columns.Batch;
import io.nyala.columns.FlatVector;
import io.nyala.columns.ListVector;
import io.nyala.columns.LongVector;
import io.nyala.columns.StructVector;
import io.nyala.columns.Vector;
import io.nyala.columns.VectorBuilder;
import io.nyala.columns.WideVector;
import io.nyala.columns.memory.MemoryAccount;
import io.nyala.functions.call.Timestamp;
import io.nyala.hbase.table.MappedColumn;
import io.nyala.hbase.table.TableRecord;
import io.nyala.metadata.error.ErrorCode;
import io.nyala.metadata.error.NyalaException;
import io.nyala.metadata.type.SqlType;
import io.nyala.storage.source.RowStream;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.apache.hadoop.hbase.Cell;
import org.apache.hadoop.hbase.CellUtil;
import org.apache.hadoop.hbase.client.Result;
import org.jspecify.annotations.Nullable;

/** Turns HBase's rows into vectors of the columns that a scan wants. */
final class RowDecoder {
    private final List<MappedColumn> wanted;
    private final List<MappedColumn.InFamily> stored;
    private final ValueDecoder values;

    RowDecoder(TableRecord table, RowStream.Request request) {
        List<MappedColumn> mapping = table.mapping();
        wanted = request.columns().stream().map(mapping::get).toList();
        // A row's timestamp must not depend on which other columns a query reads.
        stored = (wanted.stream().anyMatch(MappedColumn.Timestamp.class::isInstance) ? mapping : wanted)
                .stream()
                        .flatMap(column ->
                                column instanceof MappedColumn.InFamily cells ? Stream.of(cells) : Stream.empty())
                        .toList();
        values = new ValueDecoder(table.textLayout(), problem -> {
            if (request.options().abortOnError()) {
                throw new NyalaException(ErrorCode.INVALID_VALUE, problem);
            }
            request.warnings().accept("in " + table.name() + ", " + problem);
        });
    }

    /** Those whose cells it needs. */
    List<MappedColumn.InFamily> storedColumns() {
        return stored;
    }

    Batch decode(List<Result> rows) {
        return new Batch(wanted.stream().map(column -> decode(rows, column)).toArray(Vector[]::new), rows.size());
    }

    private FlatVector decode(List<Result> rows, MappedColumn column) {
        return switch (column) {
            case MappedColumn.Key key -> keys(rows, key);
            case MappedColumn.OneCell cell -> cells(rows, cell);
            case MappedColumn.CellMap map -> maps(rows, map);
            case MappedColumn.Timestamp timestamp ->
                timestamps(rows, timestamp.field().type());
        };
    }

    private FlatVector keys(List<Result> rows, MappedColumn.Key key) {
        RawValues raw = new RawValues(rows.size());
        for (Result row : rows) {
            Cell first = row.rawCells()[0];
            raw.add(first, first.getRowArray(), first.getRowOffset(), first.getRowLength());
        }
        return values.decode(raw, key.field(), key.encoding());
    }

    private FlatVector cells(List<Result> rows, MappedColumn.OneCell column) {
        byte[] family = column.family().toByteArray();
        byte[] qualifier = column.qualifier().toByteArray();
        RawValues raw = new RawValues(rows.size());
        for (Result row : rows) {
            raw.addValueOf(find(row.rawCells(), family, qualifier));
        }
        return values.decode(raw, column.field(), column.encoding());
    }

    /** HBase's own search makes a key for each look-up. */
    private static @Nullable Cell find(Cell[] cells, byte[] family, byte[] qualifier) {
        int low = 0;
        for (int high = cells.length; low < high; ) {
            int middle = (low + high) >>> 1;
            Cell cell = cells[middle];
            int order = compare(cell.getFamilyArray(), cell.getFamilyOffset(), cell.getFamilyLength(), family);
            if (order == 0) {
                order = compare(
                        cell.getQualifierArray(), cell.getQualifierOffset(), cell.getQualifierLength(), qualifier);
            }
            if (order < 0) {
                low = middle + 1;
            } else {
                high = middle;
            }
        }
        return low < cells.length && CellUtil.matchingColumn(cells[low], family, qualifier) ? cells[low] : null;
    }

    private static int compare(byte[] array, int offset, int length, byte[] other) {
        return Arrays.compareUnsigned(array, offset, offset + length, other, 0, other.length);
    }

    private static boolean hasPrefix(Cell cell, byte[] family, byte[] prefix) {
        return CellUtil.matchingFamily(cell, family)
                && cell.getQualifierLength() >= prefix.length
                && compare(cell.getQualifierArray(), cell.getQualifierOffset(), prefix.length, prefix) == 0;
    }

    /** As in Hive, a cell without bytes is no entry, and a row without cells has an empty map. */
    private FlatVector maps(List<Result> rows, MappedColumn.CellMap map) {
        byte[] family = map.family().toByteArray();
        byte[] prefix = map.prefix().toByteArray();
        int hidden = map.hidesPrefix() ? prefix.length : 0;
        RawValues qualifiers = new RawValues(rows.size());
        RawValues contents = new RawValues(rows.size());
        int[] ends = new int[rows.size()];
        for (int row = 0; row < ends.length; row++) {
            for (Cell cell : rows.get(row).rawCells()) {
                if (cell.getValueLength() > 0 && hasPrefix(cell, family, prefix)) {
                    qualifiers.add(
                            cell,
                            cell.getQualifierArray(),
                            cell.getQualifierOffset() + hidden,
                            cell.getQualifierLength() - hidden);
                    contents.addValueOf(cell);
                }
            }
            ends[row] = contents.size();
        }
        return withoutNullKeys(
                values.decode(qualifiers, map.keyField(), map.keys()),
                values.withinMap().decode(contents, map.valueField(), map.values()),
                ends);
    }

    private static ListVector withoutNullKeys(FlatVector keys, FlatVector contents, int[] ends) {
        int[] kept = new int[keys.size()];
        int[] starts = new int[ends.length];
        int[] lengths = new int[ends.length];
        int size = 0;
        for (int row = 0, entry = 0; row < ends.length; row++) {
            starts[row] = size;
            for (; entry < ends[row]; entry++) {
                if (!keys.isNull(entry)) {
                    kept[size++] = entry;
                }
            }
            lengths[row] = size - starts[row];
        }
        FlatVector entries = new StructVector(List.of(keys, contents), null, keys.size());
        if (size < keys.size()) {
            VectorBuilder some = VectorBuilder.like(entries, MemoryAccount.UNCOUNTED);
            some.appendRows(entries, kept, 0, size);
            entries = some.build();
        }
        return new ListVector(entries, starts, lengths, null, ends.length);
    }

    private FlatVector timestamps(List<Result> rows, SqlType type) {
        long[] millis = new long[rows.size()];
        Arrays.fill(millis, Long.MIN_VALUE);
        stored.forEach(column -> raiseToNewest(millis, rows, column));
        boolean isTime = type.equals(SqlType.TIMESTAMP);
        long[] seconds = new long[millis.length];
        long[] nanos = new long[millis.length];
        boolean[] nulls = new boolean[millis.length];
        for (int row = 0; row < millis.length; row++) {
            nulls[row] = millis[row] == Long.MIN_VALUE;
            if (isTime && !nulls[row] && !Timestamp.isInRange(millis[row] / 1000)) {
                values.complaints().accept("the timestamp " + millis[row] + " of a cell is not a valid TIMESTAMP");
                nulls[row] = true;
            }
            seconds[row] = nulls[row] ? 0 : millis[row] / 1000;
            nanos[row] = nulls[row] ? 0 : TimeUnit.MILLISECONDS.toNanos(millis[row] % 1000);
        }
        return isTime
                ? new WideVector(seconds, nanos, nulls, millis.length)
                : new LongVector(millis, nulls, millis.length);
    }

    private static void raiseToNewest(long[] millis, List<Result> rows, MappedColumn.InFamily column) {
        byte[] family = column.family().toByteArray();
        byte[] prefix = column.prefix().toByteArray();
        for (int row = 0; row < millis.length; row++) {
            for (Cell cell : rows.get(row).rawCells()) {
                if (hasPrefix(cell, family, prefix)
                        && (column instanceof MappedColumn.CellMap || cell.getQualifierLength() == prefix.length)) {
                    millis[row] = Math.max(millis[row], cell.getTimestamp());
                }
            }
        }
    }
}
