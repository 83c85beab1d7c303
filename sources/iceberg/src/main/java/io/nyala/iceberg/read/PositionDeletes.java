package io.nyala.iceberg.read;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import io.nyala.columns.BatchSelector;
import io.nyala.columns.BytesVector;
import io.nyala.columns.FlatVector;
import io.nyala.columns.LongVector;
import io.nyala.columns.ValueOrder;
import io.nyala.columns.memory.MemoryAccount;
import io.nyala.iceberg.PieceDetail;
import io.nyala.metadata.error.ErrorCode;
import io.nyala.metadata.error.NyalaException;
import io.nyala.storage.format.ScanFiles;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.IntStream;
import org.apache.iceberg.MetadataColumns;
import org.apache.iceberg.Schema;

/** The position deletes of one piece. Each delete file is read once, when a data file first needs it. Any thread may call it. */
final class PositionDeletes {
    private static final Schema PATH_AND_POSITION =
            new Schema(MetadataColumns.DELETE_FILE_PATH, MetadataColumns.DELETE_FILE_POS);

    private final TableFiles table;
    private final PieceDetail piece;
    private final List<Source> sources;
    private final Map<String, BitSet> byDataFile = new ConcurrentHashMap<>();

    PositionDeletes(TableFiles table, PieceDetail piece) {
        this.table = table;
        this.piece = piece;
        sources = IntStream.range(0, piece.positionDeletes().size())
                .mapToObj(Source::new)
                .toList();
    }

    /** Blocks. The set is complete, and no longer changes. */
    BitSet of(String dataFile, ScanFiles files) {
        requireNonNull(piece.affected().get(dataFile))
                .positionDeletes()
                .forEach(index -> sources.get(index).load(files));
        return byDataFile.getOrDefault(dataFile, new BitSet());
    }

    private final class Source {
        private final int index;
        private boolean isLoaded;

        Source(int index) {
            this.index = index;
        }

        synchronized void load(ScanFiles files) {
            if (!isLoaded) {
                BatchSelector selector = new BatchSelector(3);
                table.readDeletes(
                        piece.positionDeletes().get(index),
                        PATH_AND_POSITION,
                        files,
                        batch -> add(selector.flatten(batch), files.memory()));
                isLoaded = true;
            }
        }

        private void add(FlatVector[] columns, MemoryAccount memory) {
            BytesVector paths = (BytesVector) columns[0];
            long[] positions = ((LongVector) columns[1]).values();
            for (int row = 0; row < paths.size(); row++) {
                if (paths.isNull(row) || columns[1].isNull(row) || positions[row] < 0) {
                    throw new NyalaException(
                            ErrorCode.CORRUPT_FILE,
                            "the delete file %s has a row without a path or a position"
                                    .formatted(
                                            piece.positionDeletes().get(index).path()));
                }
            }
            for (int start = 0, end = 0; start < paths.size(); start = end) {
                while (end < paths.size() && ValueOrder.compare(paths, start, paths, end) == 0) {
                    end++;
                }
                String path = new String(paths.data(), paths.starts()[start], paths.lengths()[start], UTF_8);
                PieceDetail.Affected affected = piece.affected().get(path);
                if (affected != null && affected.positionDeletes().contains(index)) {
                    mark(byDataFile.computeIfAbsent(path, _ -> new BitSet()), positions, start, end, memory);
                }
            }
        }
    }

    /** No file that has deletes is read beyond the range of an int. */
    private static void mark(BitSet deleted, long[] positions, int from, int to, MemoryAccount memory) {
        synchronized (deleted) {
            for (int row = from; row < to; row++) {
                if (positions[row] < Integer.MAX_VALUE) {
                    long capacity = Integer.toUnsignedLong(deleted.size());
                    if (positions[row] >= capacity) {
                        memory.reserve(Math.max(capacity, positions[row] - capacity) / Byte.SIZE);
                    }
                    deleted.set((int) positions[row]);
                }
            }
        }
    }
}
