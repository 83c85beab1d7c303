package io.nyala.server.hs2;

import static java.util.Objects.requireNonNull;

import io.nyala.columns.BatchBuilder;
import io.nyala.columns.memory.MemoryAccount;
import io.nyala.columns.memory.MemoryTracker;
import io.nyala.metadata.error.ErrorCode;
import io.nyala.metadata.error.NyalaException;
import io.nyala.metadata.type.SqlType;
import io.nyala.server.statement.Execution.Rows;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * The rows that a client has fetched, so that it can start again. Hue does that to download what it has shown. It is
 * given up when it outgrows its rows or the daemon's memory, and then only going back fails.
 */
final class ResultCache implements AutoCloseable {
    static final String SETTING = "impala.resultset.cache.size";

    private final long maxRows;
    private final MemoryTracker memory;
    /** By the number of their first row. */
    private final NavigableMap<Long, Rows> pieces = new TreeMap<>();

    private long rows;
    private @Nullable String whyNot;

    ResultCache(long maxRows, MemoryTracker daemon) {
        this.maxRows = maxRows;
        memory = daemon.child("the cache of a result");
        whyNot = maxRows == 0 ? "unless the statement is sent with the setting " + SETTING : null;
    }

    /** How many rows a statement's settings ask to have kept. */
    static long rowsWanted(Map<String, String> settings, int limit) {
        String text = settings.getOrDefault(SETTING, "0").strip();
        if (!text.matches("-?\\d{1,18}") || Long.parseLong(text) > limit) {
            throw new NyalaException(
                    ErrorCode.INVALID_OPTION,
                    "%s must be a whole number, and at most --max_result_cache_size, which is %d"
                            .formatted(SETTING, limit));
        }
        return Math.max(0, Long.parseLong(text));
    }

    synchronized void add(Rows piece) {
        if (whyNot != null || piece.batch().size() == 0) {
            return;
        }
        if (rows + piece.batch().size() > maxRows) {
            giveUp("once it has had more rows than the %d of %s".formatted(maxRows, SETTING));
            return;
        }
        try {
            memory.reserve(piece.batch().retainedBytes());
        } catch (NyalaException _) {
            giveUp("once the daemon has had no memory to keep its rows");
            return;
        }
        pieces.put(rows, new Rows(piece.columns(), BatchBuilder.copyOf(piece.batch()), /* more= */ true));
        rows += piece.batch().size();
    }

    synchronized void checkWhole() {
        if (whyNot != null) {
            throw new NyalaException(
                    ErrorCode.NOT_SUPPORTED, "a result cannot be fetched from its start again " + whyNot);
        }
    }

    /** At least one of the rows that were added, and none of more than one fetch, whose bytes are bounded. */
    synchronized Rows read(long from, int maxCount) {
        checkWhole();
        Map.Entry<Long, Rows> found = requireNonNull(pieces.floorEntry(from));
        Rows piece = found.getValue();
        int offset = (int) (from - found.getKey());
        BatchBuilder some = new BatchBuilder(
                piece.columns().stream()
                        .map(column -> column.type().isNested() ? SqlType.STRING : column.type())
                        .toList(),
                MemoryAccount.UNCOUNTED);
        some.append(piece.batch(), offset, Math.min(maxCount, piece.batch().size() - offset));
        return new Rows(piece.columns(), some.build(), /* more= */ true);
    }

    private void giveUp(String reason) {
        whyNot = reason;
        pieces.clear();
        memory.close();
    }

    @Override
    public synchronized void close() {
        giveUp("after it has been closed");
    }
}
