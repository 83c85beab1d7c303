package io.nyala.exec.spill;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.nyala.columns.Batch;
import io.nyala.columns.LongVector;
import io.nyala.columns.Vector;
import io.nyala.columns.memory.MemoryTracker;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ShelfTest {
    private static final int ROWS = 1000;
    private static final long BATCH_BYTES = 8 * ROWS + Shelf.BYTES_PER_BATCH;

    @TempDir
    Path directory;

    private final MemoryTracker daemon = MemoryTracker.root("the daemon", 10 * BATCH_BYTES);
    private final MemoryTracker query = daemon.child("a query");

    @Test
    void anotherQueryGetsItsMemoryAndNoRowIsLost() throws IOException {
        ScratchDirectory disk = new ScratchDirectory(directory, Long.MAX_VALUE);
        List<StoredBatch> stored = fill(shelf(Long.MAX_VALUE, disk), 10);
        assertThat(disk.usedBytes()).isZero();

        daemon.child("another query").reserve(9 * BATCH_BYTES);

        assertThat(query.used()).isLessThanOrEqualTo(BATCH_BYTES);
        assertThat(disk.usedBytes()).isPositive();
        assertThat(directory)
                .as("a file has no name, so no crash can leave it behind")
                .isEmptyDirectory();
        assertIntact(stored);
        query.close();
        assertThat(List.of(disk.usedBytes(), (long) disk.openFiles())).containsOnly(0L);
    }

    @Test
    void aFullOrBrokenDirectoryIsPassedOver() {
        Shelf shelf = shelf(
                Long.MAX_VALUE,
                new ScratchDirectory(directory.resolve("missing"), Long.MAX_VALUE),
                new ScratchDirectory(directory, 10_000),
                new ScratchDirectory(directory, Long.MAX_VALUE));
        assertIntact(fill(shelf, 40));
    }

    @Test
    void aLackOfScratchSpaceIsNamedToTheQueryThatHasIt() {
        Shelf limited = shelf(10_000, new ScratchDirectory(directory, Long.MAX_VALUE));
        assertThatThrownBy(() -> fill(limited, 20)).hasMessageContainingAll("SCRATCH_LIMIT_EXCEEDED", "9.77 KB");
        assertThatThrownBy(() -> daemon.child("another query").reserve(5 * BATCH_BYTES))
                .hasMessageContaining("MEMORY_LIMIT_EXCEEDED");
        query.close();

        Shelf full = new Shelf(
                daemon.child("a query"),
                new ScratchFiles(List.of(new ScratchDirectory(directory, 1)), Long.MAX_VALUE),
                false,
                _ -> {});
        assertThatThrownBy(() -> fill(full, 20))
                .hasMessageContainingAll("SCRATCH_FAILED", directory.toString(), "limit of 1 B");
    }

    @Test
    void damageIsFoundByTheChecksum() throws IOException {
        ScratchFile file = new ScratchFile(new ScratchDirectory(directory, Long.MAX_VALUE));
        ScratchFile.Extent written = file.append(List.of(new byte[] {1, 2, 3}, new byte[] {1, 2, 4}));
        ScratchFile.Extent shifted = new ScratchFile.Extent(file, new long[] {3, 6}, written.checksums());
        assertThat(written.read(1)).containsExactly(1, 2, 4);
        assertThatThrownBy(() -> shifted.read(0)).hasMessageContainingAll("SCRATCH_FAILED", "does not hold");
        file.close();
    }

    private Shelf shelf(long scratchLimit, ScratchDirectory... directories) {
        return new Shelf(query, new ScratchFiles(List.of(directories), scratchLimit), false, _ -> {});
    }

    private static List<StoredBatch> fill(Shelf shelf, int count) {
        return IntStream.range(0, count)
                .mapToObj(i -> shelf.store(new Batch(new Vector[] {new LongVector(values(i), null, ROWS)}, ROWS)))
                .toList();
    }

    private static void assertIntact(List<StoredBatch> stored) {
        for (int i = 0; i < stored.size(); i++) {
            assertThat(((LongVector) stored.get(i).read().column(0)).values()).isEqualTo(values(i));
        }
    }

    private static long[] values(int batch) {
        return new Random(batch).longs(ROWS).toArray();
    }
}
