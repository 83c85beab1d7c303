package io.nyala.exec.write;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.protobuf.ByteString;
import io.nyala.columns.Batch;
import io.nyala.columns.LongVector;
import io.nyala.columns.Value;
import io.nyala.columns.Vector;
import io.nyala.columns.memory.MemoryTracker;
import io.nyala.exec.pipeline.OperatorContext;
import io.nyala.exec.pipeline.Poll;
import io.nyala.exec.pipeline.Sink;
import io.nyala.exec.pipeline.Source;
import io.nyala.metadata.error.ErrorCode;
import io.nyala.metadata.error.NyalaException;
import io.nyala.metadata.type.SqlType;
import io.nyala.proto.PlanProto;
import io.nyala.proto.PlanProto.ExecutionOptions;
import io.nyala.proto.SourceProto.ChangeKind;
import io.nyala.storage.source.ChangeWriter;
import io.nyala.storage.source.SourceAccess;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** What the operator does when a source's writer is slow, fails or is cancelled. */
@Timeout(30)
class SourceWriterTest {
    private static final List<SqlType> INPUT = List.of(SqlType.BIGINT);
    private static final long LIMIT = 16 << 20;

    private final MemoryTracker memory = MemoryTracker.root("the test", LIMIT);
    private final CountDownLatch mayWrite = new CountDownLatch(1);
    /** Whether the thread was interrupted as the writer was closed. */
    private final CompletableFuture<Boolean> closed = new CompletableFuture<>();

    private volatile boolean fails;
    private volatile boolean finished;

    private final class StalledStore implements SourceAccess, ChangeWriter {
        @Override
        public Reader reader(Reading scan) {
            throw new UnsupportedOperationException();
        }

        @Override
        public ChangeWriter writer(Task task) {
            return this;
        }

        @Override
        public void insert(Batch rows) {
            try {
                mayWrite.await();
            } catch (InterruptedException _) {
                // As some libraries do, it swallows the interrupt.
                return;
            }
            if (fails) {
                throw new NyalaException(ErrorCode.STORE_ERROR, "the store is full");
            }
        }

        @Override
        public Outcome finish() {
            finished = true;
            return new Outcome(2, List.of(), List.of(ByteString.copyFromUtf8("receipt")));
        }

        @Override
        public void close() {
            closed.complete(Thread.currentThread().isInterrupted());
        }
    }

    private final SourceWriter writer = new SourceWriter(
            PlanProto.Change.newBuilder()
                    .setKind(ChangeKind.INSERT)
                    .addColumns(0)
                    .build(),
            INPUT,
            new OperatorContext(
                    0,
                    List.of(SqlType.BIGINT, SqlType.BIGINT, SqlType.BINARY),
                    ExecutionOptions.newBuilder().setMemoryLimit(LIMIT).build(),
                    1,
                    memory),
            new StalledStore());
    private final Sink sink = writer.newSink();
    private final Source source = writer.newSources().getFirst();

    /** Returns how many rows that took. */
    private long fillQueue() {
        Batch batch = new Batch(
                new Vector[] {new LongVector(new long[Batch.DEFAULT_SIZE], null, Batch.DEFAULT_SIZE)},
                Batch.DEFAULT_SIZE);
        long rows = 0;
        while (sink.backPressure() == null) {
            sink.push(batch);
            rows += batch.size();
        }
        return rows;
    }

    private List<List<Value>> report() {
        List<List<Value>> rows = new ArrayList<>();
        while (true) {
            switch (source.poll()) {
                case Poll.Blocked(var until) -> until.handle((_, _) -> true).join();
                case Poll.Rows(Batch batch) ->
                    rows.add(Arrays.stream(batch.columns())
                            .map(column -> column.valueAt(0))
                            .toList());
                case Poll.Finished _ -> {
                    return rows;
                }
            }
        }
    }

    @Test
    void holdsItsInputBackAndCountsWhatWaits() {
        long rows = fillQueue();
        assertThat(memory.used()).isBetween(rows * Long.BYTES, LIMIT / 8);
        CompletableFuture<?> room = sink.backPressure();
        mayWrite.countDown();
        room.join();
        sink.finish();
        Value none = new Value.OfLong(0);
        assertThat(report())
                .containsExactly(
                        List.of(new Value.OfLong(rows), new Value.OfLong(2), Value.NULL),
                        List.of(none, none, Value.ofText("receipt")));
        assertThat(memory.used()).isZero();
    }

    @Test
    void opensNoWriterWithoutRows() {
        sink.finish();
        assertThat(report()).isEmpty();
        assertThat(closed).isNotDone();
    }

    @Test
    void reportsAFailureBeforeItsInputHasEnded() {
        var _ = fillQueue();
        fails = true;
        mayWrite.countDown();
        assertThatThrownBy(this::report).hasMessage("STORE_ERROR: the store is full");
        assertThat(closed).isDone();
    }

    @Test
    void closesACancelledWriterWithoutFinishingIt() {
        var _ = fillQueue();
        sink.finish();
        source.close();
        assertThat(closed.join()).isFalse();
        assertThat(finished).isFalse();
    }
}
