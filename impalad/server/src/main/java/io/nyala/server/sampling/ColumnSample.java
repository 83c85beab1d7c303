package io.nyala.server.sampling;

import io.nyala.columns.BytesVector;
import io.nyala.columns.ConstantVector;
import io.nyala.columns.FlatVector;
import io.nyala.columns.Layout;
import io.nyala.columns.LongVector;
import io.nyala.columns.Vector;
import io.nyala.columns.VectorHasher;
import io.nyala.columns.VectorSelector;
import io.nyala.columns.memory.MemoryAccount;
import io.nyala.exec.keys.KeyTable;
import io.nyala.metadata.table.ColumnStatistics;
import io.nyala.metadata.type.SqlType;
import java.math.BigDecimal;
import java.util.Arrays;
import java.util.List;

/** What some blocks of neighbouring rows say of a column. */
final class ColumnSample {
    private final SqlType type;
    private final MemoryAccount memory;
    private final VectorSelector flattener = new VectorSelector();
    private final VectorHasher hasher = new VectorHasher();
    private final KeyTable hashes;
    // By the number of a value's hash.
    private int[] lastBlock = new int[0];
    private int[] blockCounts = new int[0];
    private int blocks;
    private long rows;
    private long nulls;
    private long bytes;
    private long least = Long.MAX_VALUE;
    private long greatest = Long.MIN_VALUE;

    ColumnSample(SqlType type, MemoryAccount memory) {
        this.type = type;
        this.memory = memory;
        hashes = KeyTable.of(List.of(Layout.LONG), memory);
    }

    /** Whether footers can be expected to know its extremes exactly, and estimates have a use for them. */
    static boolean hasExtremes(SqlType type) {
        return Layout.of(type) == Layout.LONG && (type.isNumeric() || type.equals(SqlType.DATE));
    }

    void addExtremes(Vector values) {
        LongVector longs =
                (LongVector) flattener.flatten(values instanceof ConstantVector constant ? constant.value() : values);
        for (int row = 0; row < longs.size(); row++) {
            if (!longs.isNull(row)) {
                least = Math.min(least, longs.values()[row]);
                greatest = Math.max(greatest, longs.values()[row]);
            }
        }
    }

    void addBlock(Vector block) {
        FlatVector values = flattener.flatten(block);
        int size = values.size();
        int[] ids = new int[size];
        hashes.put(new FlatVector[] {new LongVector(hasher.hash(size, values), null, size)}, size, ids);
        lastBlock = memory.grow(lastBlock, hashes.size());
        blockCounts = memory.grow(blockCounts, hashes.size());
        blocks++;
        rows += size;
        for (int row = 0; row < size; row++) {
            if (values.isNull(row)) {
                nulls++;
                continue;
            }
            bytes += values instanceof BytesVector slices ? slices.lengths()[row] : 0;
            blockCounts[ids[row]] += lastBlock[ids[row]] == blocks ? 0 : 1;
            lastBlock[ids[row]] = blocks;
        }
    }

    /** Of all the rows that the blocks were taken from. */
    ColumnStatistics estimate(long allRows) {
        if (rows == 0) {
            return ColumnStatistics.UNKNOWN;
        }
        double share = Math.min(1, (double) rows / (double) allRows);
        double distinct =
                least > greatest ? distinct(share) : Math.min(distinct(share), (double) greatest - (double) least + 1);
        ColumnStatistics statistics = ColumnStatistics.of(Math.round(distinct), Math.round((double) nulls / share));
        if (Layout.of(type) == Layout.BYTES) {
            return statistics.withLengths((double) bytes / (double) Math.max(1, rows - nulls), -1);
        }
        return least > greatest
                ? statistics
                : statistics.withRange(
                        BigDecimal.valueOf(least, type.scale()), BigDecimal.valueOf(greatest, type.scale()));
    }

    /**
     * Chao and Lin's estimate from the values that lie in just one block and in just two. It counts blocks and not rows, so
     * equal values side by side do not mislead it: if no two blocks share a value, it grows in step with the rows.
     */
    private double distinct(double share) {
        double seen = Arrays.stream(blockCounts).filter(count -> count > 0).count();
        double once = Arrays.stream(blockCounts).filter(count -> count == 1).count();
        double twice = Arrays.stream(blockCounts).filter(count -> count == 2).count();
        if (share == 1 || once == 0) {
            return seen;
        }
        return seen + once * once / (2 * twice * blocks / Math.max(1, blocks - 1) + once * share / (1 - share));
    }
}
