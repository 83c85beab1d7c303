package io.nyala.iceberg.write;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.nyala.columns.Batch;
import io.nyala.columns.BatchSelector;
import io.nyala.columns.BytesVector;
import io.nyala.columns.ConstantVector;
import io.nyala.columns.FlatVector;
import io.nyala.columns.LongVector;
import io.nyala.columns.Value;
import io.nyala.columns.ValueOrder;
import io.nyala.columns.VectorSelector;
import io.nyala.columns.memory.MemoryTracker;
import io.nyala.metadata.error.ErrorCode;
import io.nyala.metadata.error.NyalaException;
import io.nyala.metadata.type.SqlType;
import java.util.BitSet;
import java.util.HashMap;
import java.util.Map;

/**
 * Collects deleted positions, and writes a delete file for each data file. Such a file lies in one partition, whichever
 * that is, and no reader of another data file opens it.
 */
final class PendingDeletes {
    private static final long MIN_WAITING_BYTES = 1 << 20;
    private static final long MAX_WAITING_BYTES = 128 << 20;
    private static final int BYTES_PER_FILE = 512;

    private final NewFiles files;
    private final MemoryTracker memory;
    private final BatchSelector flattener = new BatchSelector(2);
    private final Map<String, BitSet> byDataFile = new HashMap<>();

    PendingDeletes(NewFiles files, MemoryTracker parent) {
        this.files = files;
        memory = parent.child("the deletes that wait to be written");
    }

    void add(Batch identities) {
        FlatVector[] columns = flattener.flatten(identities);
        BytesVector paths = (BytesVector) columns[0];
        long[] positions = ((LongVector) columns[1]).values();
        for (int start = 0, end = 0; start < paths.size(); start = end) {
            String path = new String(paths.data(), paths.starts()[start], paths.lengths()[start], UTF_8);
            BitSet deleted = byDataFile.computeIfAbsent(path, _ -> {
                memory.reserve(BYTES_PER_FILE);
                return new BitSet();
            });
            long capacity = Integer.toUnsignedLong(deleted.size());
            for (; end < paths.size() && ValueOrder.compare(paths, start, paths, end) == 0; end++) {
                if (positions[end] >= Integer.MAX_VALUE) {
                    throw new NyalaException(
                            ErrorCode.NOT_SUPPORTED,
                            "cannot delete from %s, which has more than 2^31 rows".formatted(path));
                }
                deleted.set((int) positions[end]);
            }
            memory.reserve((Integer.toUnsignedLong(deleted.size()) - capacity) / Byte.SIZE);
            if (memory.used() > Math.clamp(memory.headroom(), MIN_WAITING_BYTES, MAX_WAITING_BYTES)) {
                flush();
            }
        }
    }

    void flush() {
        byDataFile.forEach(this::write);
        byDataFile.clear();
        memory.release(memory.used());
    }

    private void write(String dataFile, BitSet deleted) {
        NewFile file = files.createDeletes(dataFile);
        ConstantVector path = ConstantVector.of(SqlType.STRING, Value.ofText(dataFile), 1);
        VectorSelector selector = new VectorSelector();
        long[] positions = new long[Batch.DEFAULT_SIZE];
        for (int next = deleted.nextSetBit(0); next >= 0; ) {
            int count = 0;
            for (; next >= 0 && count < positions.length; next = deleted.nextSetBit(next + 1)) {
                positions[count++] = next;
            }
            file.write(
                    new FlatVector[] {selector.flatten(path.withSize(count)), new LongVector(positions, null, count)});
        }
        files.end(file);
    }
}
