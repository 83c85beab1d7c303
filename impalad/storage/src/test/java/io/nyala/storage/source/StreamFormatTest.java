package io.nyala.storage.source;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.nyala.columns.Batch;
import io.nyala.columns.Value;
import io.nyala.columns.Vector;
import io.nyala.columns.VectorBuilder;
import io.nyala.columns.memory.MemoryAccount;
import io.nyala.columns.memory.MemoryTracker;
import io.nyala.metadata.error.ErrorCode;
import io.nyala.metadata.error.NyalaException;
import io.nyala.metadata.type.Field;
import io.nyala.storage.format.ReadOptions;
import io.nyala.storage.io.DataFile;
import io.nyala.storage.parquet.TestScans;
import io.nyala.storage.rows.RowScans;
import io.nyala.storage.scan.ColumnMatching;
import io.nyala.storage.scan.FileRange;
import io.nyala.storage.scan.ScanSpec;
import io.nyala.storage.scan.Scanner;
import io.nyala.storage.scan.TableScan;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class StreamFormatTest {
    private static final List<Field> COLUMNS = RowScans.columns("id:bigint,name:string,tags:map<string,bigint>");
    private static final int ROWS_PER_BATCH = 5000;

    private final AtomicInteger opened = new AtomicInteger();
    private final AtomicInteger batchesGiven = new AtomicInteger();
    private final Semaphore closed = new Semaphore(0);

    @Test
    void givesTheWantedColumnsOfEveryPieceAndFreesTheirMemory() throws InterruptedException {
        MemoryTracker memory = MemoryTracker.root("the test", 32 << 20);
        try (TableScan scan = scan(List.of(2, 0), memory, counting(0, 3), counting(3, 0), counting(3, 2))) {
            List<List<Value>> rows = TestScans.rows(scan);
            rows.sort(Comparator.comparing(List::getLast));
            assertThat(rows)
                    .isEqualTo(IntStream.range(0, 5 * ROWS_PER_BATCH)
                            .mapToObj(id -> List.of(value(2, id), value(0, id)))
                            .toList());
            assertThat(scan.counters()).containsEntry("Batches", 5L).containsEntry("RowGroupsSkipped", 0L);
        }
        assertThat(closed.tryAcquire(3, 1, TimeUnit.MINUTES)).isTrue();
        assertThat(memory.headroom())
                .isEqualTo(MemoryTracker.root("another", 32 << 20).headroom());
    }

    @Test
    void countsRowsWithoutColumns() {
        try (TableScan scan = scan(List.of(), MemoryAccount.UNCOUNTED, counting(0, 3))) {
            assertThat(TestScans.rows(scan)).hasSize(3 * ROWS_PER_BATCH);
        }
    }

    @Test
    void losesNoRowsWhenMemoryIsRefused() {
        Random random = new Random(1);
        MemoryAccount fickle = new MemoryAccount() {
            @Override
            public void reserve(long bytes) {
                if (random.nextInt(3) == 0) {
                    throw new NyalaException(ErrorCode.MEMORY_LIMIT_EXCEEDED, "not now");
                }
            }

            @Override
            public void release(long bytes) {}
        };
        try (TableScan scan = scan(List.of(0), fickle, counting(0, 10))) {
            assertThat(TestScans.rows(scan).stream()
                            .map(List::getFirst)
                            .sorted()
                            .toList())
                    .isEqualTo(IntStream.range(0, 10 * ROWS_PER_BATCH)
                            .mapToObj(id -> value(0, id))
                            .toList());
        }
    }

    @Test
    void aScanThatEndsEarlyOpensFewStreamsAndClosesThem() throws InterruptedException {
        StreamFormat[] pieces =
                Stream.generate(() -> counting(0, 1000)).limit(100).toArray(StreamFormat[]::new);
        try (TableScan scan = scan(List.of(0), MemoryAccount.UNCOUNTED, pieces);
                Scanner scanner = scan.newScanner()) {
            while (scanner.next() == null) {
                scanner.ready().join();
            }
        }
        assertThat(closed.tryAcquire(opened.get(), 1, TimeUnit.MINUTES)).isTrue();
        assertThat(batchesGiven.get()).isLessThan(5);
    }

    @Test
    void theEndOfAScanInterruptsAStreamThatWaits() throws InterruptedException {
        CountDownLatch waiting = new CountDownLatch(1);
        StreamFormat silent = format(_ -> {
            waiting.countDown();
            while (!Thread.currentThread().isInterrupted()) {
                LockSupport.park();
            }
            throw new IllegalStateException("interrupted");
        });
        try (TableScan scan = scan(List.of(0), MemoryAccount.UNCOUNTED, silent);
                Scanner scanner = scan.newScanner()) {
            assertThat(scanner.next()).isNull();
            waiting.await();
        }
        assertThat(closed.tryAcquire(1, TimeUnit.MINUTES)).isTrue();
    }

    @Test
    void aFailureNamesTheTableAndClosesTheStream() throws InterruptedException {
        StreamFormat broken = format(_ -> {
            throw new NyalaException(ErrorCode.STORE_UNREACHABLE, "no answer");
        });
        try (TableScan scan = scan(List.of(0), MemoryAccount.UNCOUNTED, broken)) {
            assertThatThrownBy(() -> TestScans.rows(scan))
                    .hasMessageContaining(
                            "STORE_UNREACHABLE: cannot read db.t from Store at store://t/piece: no answer");
        }
        assertThat(closed.tryAcquire(1, TimeUnit.MINUTES)).isTrue();
    }

    private StreamFormat counting(int firstBatch, int batches) {
        AtomicInteger given = new AtomicInteger();
        return format(request -> {
            int index = given.getAndIncrement();
            if (index >= batches) {
                return null;
            }
            batchesGiven.incrementAndGet();
            request.counters().apply("Batches").increment();
            Vector[] vectors = request.columns().stream()
                    .map(column -> vector(column, (firstBatch + index) * ROWS_PER_BATCH))
                    .toArray(Vector[]::new);
            return new Batch(vectors, ROWS_PER_BATCH);
        });
    }

    private static Vector vector(int column, int firstId) {
        VectorBuilder builder = VectorBuilder.of(COLUMNS.get(column).type());
        IntStream.range(firstId, firstId + ROWS_PER_BATCH).forEach(id -> builder.append(value(column, id)));
        return builder.build();
    }

    private static Value value(int column, int id) {
        return switch (column) {
            case 0 -> new Value.OfLong(id);
            case 1 -> Value.ofText("row " + id);
            default -> new Value.OfList(List.of(new Value.OfStruct(List.of(value(1, id), value(0, id)))));
        };
    }

    private StreamFormat format(Function<RowStream.Request, Batch> batches) {
        return new StreamFormat("Store", "db.t", COLUMNS, request -> {
            opened.incrementAndGet();
            return new RowStream() {
                @Override
                public Batch next() {
                    return batches.apply(request);
                }

                @Override
                public void close() {
                    closed.release();
                }
            };
        });
    }

    private static TableScan scan(List<Integer> wanted, MemoryAccount memory, StreamFormat... pieces) {
        List<Integer> outputs = IntStream.range(0, wanted.size()).boxed().toList();
        return TestScans.STORAGE.scan(
                new ScanSpec(COLUMNS, List.of(), wanted, outputs, ColumnMatching.NAME, ReadOptions.DEFAULT),
                Stream.of(pieces)
                        .map(piece -> FileRange.whole(new DataFile("store://t/piece", 1000, 0), piece))
                        .toList(),
                memory);
    }
}
