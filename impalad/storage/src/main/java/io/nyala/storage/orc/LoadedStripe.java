package io.nyala.storage.orc;

import io.nyala.columns.Layout;
import io.nyala.storage.format.ColumnReader;
import io.nyala.storage.format.ColumnStatistics;
import io.nyala.storage.format.LoadRequest;
import io.nyala.storage.format.ReadOptions;
import io.nyala.storage.format.RowGroupData;
import io.nyala.storage.format.RowRange;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Predicate;
import org.apache.orc.OrcProto;

/** The streams of some columns of a stripe, in memory. */
final class LoadedStripe implements RowGroupData {
    private final FileLayout file;
    private final long rowCount;
    private final Map<Integer, ColumnStreams> columns;
    private final Map<Integer, RowIndex> indexes = new HashMap<>();
    private final String writerZone;
    private final ReadOptions options;
    private final List<RowRange> excludedRows;

    LoadedStripe(
            FileLayout file,
            long rowCount,
            Map<Integer, ColumnStreams> columns,
            String writerZone,
            LoadRequest request) {
        this.file = file;
        this.rowCount = rowCount;
        this.columns = columns;
        this.writerZone = writerZone;
        options = request.options();
        excludedRows = toRows(excludedEntries(request.constraints()));
    }

    @Override
    public ColumnReader reader(int column) {
        OrcColumn stored = file.columns().get(column);
        ColumnStreams streams = streams(column);
        OrcProto.Stream.Kind present = OrcProto.Stream.Kind.PRESENT;
        return new OrcColumnReader(
                stored.decoder(streams, file.writer(), writerZone, options),
                streams.has(present) ? new BitDecoder(streams.open(present)) : null,
                index(column),
                Layout.of(stored.type()));
    }

    @Override
    public List<RowRange> excludedRows() {
        return excludedRows;
    }

    private ColumnStreams streams(int column) {
        return Objects.requireNonNull(columns.get(column));
    }

    private RowIndex index(int column) {
        return indexes.computeIfAbsent(column, _ -> new RowIndex(streams(column), file.indexStride(), rowCount));
    }

    private BitSet excludedEntries(Map<Integer, Predicate<ColumnStatistics>> constraints) {
        BitSet excluded = new BitSet();
        constraints.forEach((column, mayBeWanted) -> {
            OrcColumn stored = file.columns().get(column);
            List<OrcProto.RowIndexEntry> entries = index(column).entries();
            for (int i = 0; i < entries.size(); i++) {
                if (!mayBeWanted.test(
                        OrcStatistics.of(entries.get(i).getStatistics(), stored, file.writer(), options))) {
                    excluded.set(i);
                }
            }
        });
        return excluded;
    }

    private List<RowRange> toRows(BitSet entries) {
        long stride = file.indexStride();
        List<RowRange> ranges = new ArrayList<>();
        int first = entries.nextSetBit(0);
        while (first >= 0) {
            int end = entries.nextClearBit(first);
            ranges.add(new RowRange(first * stride, Math.min(rowCount, end * stride)));
            first = entries.nextSetBit(end);
        }
        return ranges;
    }
}
