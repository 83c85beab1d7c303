package io.nyala.exec.spill;

import io.nyala.columns.Batch;
import io.nyala.columns.BatchSelector;
import io.nyala.columns.BytesVector;
import io.nyala.columns.CopySize;
import io.nyala.columns.wire.BatchCodec;
import io.nyala.metadata.error.ErrorCode;
import io.nyala.metadata.error.NyalaException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/** A batch of flat vectors on a {@link Shelf}. It may move to a disk between any two calls. Any thread may read it. */
public final class StoredBatch {
    /** A smaller record is not worth a read of its own. */
    private static final long MIN_RECORD_BYTES = 4 << 10;

    /** Some of the rows, from row {@code first} on. */
    public record Part(Batch rows, int first) {}

    sealed interface Place {}

    record InMemory(Batch rows) implements Place {}

    /** Record {@code i} has the rows from {@code bounds[i]} to the next bound. */
    record OnDisk(ScratchFile.Extent extent, int[] bounds) implements Place {}

    record Gone() implements Place {}

    private final Shelf shelf;
    private final int size;
    private final long bytes;
    private final int[] textBytes;
    private final int[] cuts;
    // Only the shelf writes it, under its lock.
    volatile Place place;

    StoredBatch(Shelf shelf, Batch rows, int[] cuts) {
        this.shelf = shelf;
        this.cuts = cuts;
        size = rows.size();
        bytes = rows.retainedBytes() + Shelf.BYTES_PER_BATCH;
        textBytes = Arrays.stream(rows.columns())
                .mapToInt(column -> column instanceof BytesVector ? (int) CopySize.of(column) : 0)
                .toArray();
        place = new InMemory(rows);
    }

    public int size() {
        return size;
    }

    /** What it takes in memory. */
    public long bytes() {
        return bytes;
    }

    /** The length of all strings in a column. */
    public int textBytes(int column) {
        return textBytes[column];
    }

    /** All rows of a batch that was stored without cuts. */
    public Batch read() {
        return partWith(0).rows();
    }

    public Batch take() {
        Batch rows = read();
        discard();
        return rows;
    }

    /** This row and at least those up to the next cut. */
    public Part partWith(int row) {
        // A loop over stored batches may be long, and must end when its driver is stopped.
        Place now = Thread.currentThread().isInterrupted() ? new Gone() : place;
        return switch (now) {
            case InMemory(Batch rows) -> new Part(rows, 0);
            case OnDisk(ScratchFile.Extent extent, int[] bounds) -> {
                int found = Arrays.binarySearch(bounds, row);
                int record = found >= 0 ? found : -found - 2;
                yield new Part(BatchCodec.decode(extent.read(record)), bounds[record]);
            }
            case Gone _ -> throw new NyalaException(ErrorCode.CANCELLED, "the query has ended");
        };
    }

    public void discard() {
        shelf.remove(this);
    }

    OnDisk write(Batch rows, ScratchFiles scratch) {
        long minRows = MIN_RECORD_BYTES * size / bytes;
        List<Integer> bounds = new ArrayList<>(List.of(0));
        for (int cut : cuts) {
            if (cut - bounds.getLast() > minRows && size - cut > minRows) {
                bounds.add(cut);
            }
        }
        bounds.add(size);
        BatchSelector selector = new BatchSelector(rows.width());
        List<byte[]> records = new ArrayList<>();
        for (int i = 1; i < bounds.size(); i++) {
            int[] positions = bounds.size() == 2
                    ? null
                    : IntStream.range(bounds.get(i - 1), bounds.get(i)).toArray();
            records.add(
                    BatchCodec.encode(positions == null ? rows : selector.select(rows, positions, positions.length)));
        }
        return new OnDisk(
                scratch.write(records),
                bounds.stream().mapToInt(Integer::intValue).toArray());
    }
}
