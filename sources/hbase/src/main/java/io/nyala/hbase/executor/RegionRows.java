package io.nyala.hbase.executor;

import com.google.protobuf.ByteString;
import io.nyala.columns.Batch;
import io.nyala.columns.JavaValues;
import io.nyala.hbase.client.Connections;
import io.nyala.hbase.client.RemoteTable;
import io.nyala.hbase.client.ScanResponses;
import io.nyala.hbase.pushdown.ByteRanges;
import io.nyala.hbase.pushdown.CellChoice;
import io.nyala.hbase.pushdown.CellTest;
import io.nyala.hbase.pushdown.RegionScan;
import io.nyala.hbase.pushdown.StoredForms;
import io.nyala.hbase.table.MappedColumn;
import io.nyala.hbase.table.TableRecord;
import io.nyala.metadata.source.Constants;
import io.nyala.metadata.type.SqlType;
import io.nyala.proto.SourceProto.Condition;
import io.nyala.storage.source.RowStream;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import org.apache.hadoop.hbase.Cell;
import org.apache.hadoop.hbase.client.Get;
import org.apache.hadoop.hbase.client.Result;
import org.apache.hadoop.hbase.client.Scan;
import org.jspecify.annotations.Nullable;

/** The rows of one region: those of single keys by gets, and then those of ranges by a scan each. */
final class RegionRows implements RowStream {
    private static final int KEYS_AT_ONCE = 256;
    private static final int RESPONSE_BYTES = 1 << 20;

    private final RemoteTable remote;
    private final TableRecord table;
    private final Request request;
    private final CellChoice cells;
    private final RowDecoder decoder;
    private final Deque<ByteString> points = new ArrayDeque<>();
    private final Deque<ByteRanges.Range> ranges = new ArrayDeque<>();
    private @Nullable ScanResponses scan;

    RegionRows(Connections connections, TableRecord table, RegionScan piece, Request request) {
        this.table = table;
        this.request = request;
        List<MappedColumn> mapping = table.mapping();
        decoder = new RowDecoder(table, request);
        cells = new CellChoice(decoder.storedColumns(), CellTest.ofAll(piece.conditions(), mapping));
        for (ByteRanges.Range range : piece.keys()
                .and(joinedKeys(table.key(), mapping.indexOf(table.key())))
                .ranges()) {
            if (range.isPoint()) {
                points.add(range.from());
            } else {
                ranges.add(range);
            }
        }
        remote = connections.open(table);
    }

    /** A join that has few keys tells them only now, and they are looked up like those of an IN list. */
    private ByteRanges joinedKeys(MappedColumn.Key key, int position) {
        SqlType type = key.field().type();
        List<Condition> lists = request.constraints().stream()
                .filter(constraint ->
                        constraint.column() == position && constraint.fields().isEmpty() && !constraint.wantsNull())
                .filter(_ -> type.isInteger() || type.equals(SqlType.STRING) || type.equals(SqlType.BINARY))
                .flatMap(constraint -> constraint.points().stream())
                .map(values -> Condition.newBuilder()
                        .setOperator(Condition.Operator.IN)
                        .setColumn(key.field().name())
                        .addAllConstants(values.stream()
                                .map(value -> Constants.of(JavaValues.toJava(value, type)))
                                .toList())
                        .build())
                .toList();
        return StoredForms.ofKey(lists, key);
    }

    @Override
    public @Nullable Batch next() {
        while (!points.isEmpty() || !ranges.isEmpty() || scan != null) {
            List<Result> rows = points.isEmpty() ? scanSome() : getSome();
            if (!rows.isEmpty()) {
                count(rows);
                return decoder.decode(rows);
            }
        }
        return null;
    }

    private List<Result> getSome() {
        List<Get> gets = new ArrayList<>();
        while (!points.isEmpty() && gets.size() < KEYS_AT_ONCE) {
            gets.add(cells.get(points.removeFirst()));
        }
        request.counters().apply("HBaseGets").add(gets.size());
        return remote.await(remote.rows().getAll(gets)).stream()
                .filter(row -> !row.isEmpty())
                .toList();
    }

    private List<Result> scanSome() {
        if (scan == null) {
            // As in Impala, a scan does not push other users' blocks out of the servers' caches.
            Scan wanted = cells.scan(ranges.removeFirst())
                    .setMaxResultSize(RESPONSE_BYTES)
                    .setCacheBlocks(Boolean.parseBoolean(table.properties().get("hbase.scan.cacheblock")));
            table.number("hbase.scan.cache")
                    .ifPresent(rows -> wanted.setCaching(Math.clamp(rows, 1, Integer.MAX_VALUE)));
            request.counters().apply("HBaseScans").increment();
            scan = ScanResponses.start(remote, wanted);
        }
        Optional<List<Result>> rows = scan.next();
        if (rows.isEmpty()) {
            scan = null;
        }
        return rows.orElse(List.of());
    }

    private void count(List<Result> rows) {
        long count = 0;
        long bytes = 0;
        for (Result row : rows) {
            for (Cell cell : row.rawCells()) {
                count++;
                bytes += cell.getSerializedSize();
            }
        }
        request.counters().apply("HBaseCells").add(count);
        request.counters().apply("HBaseBytes").add(bytes);
    }

    @Override
    public void close() {
        if (scan != null) {
            scan.close();
        }
        remote.close();
    }
}
