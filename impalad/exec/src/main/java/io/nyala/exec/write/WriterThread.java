package io.nyala.exec.write;

import io.nyala.columns.Batch;
import io.nyala.columns.BatchBuilder;
import io.nyala.columns.Value;
import io.nyala.columns.memory.MemoryAccount;
import io.nyala.columns.memory.MemoryTracker;
import io.nyala.exec.pipeline.OperatorContext;
import io.nyala.exec.pipeline.Poll;
import io.nyala.exec.pipeline.Source;
import io.nyala.metadata.error.NyalaException;
import io.nyala.metadata.log.QueryTag;
import io.nyala.proto.SourceProto.ChangeKind;
import io.nyala.storage.source.ChangeWriter;
import java.util.Arrays;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A source's writer, on a virtual thread that starts with its first rows. When it has finished, it puts out its report. */
final class WriterThread implements Source {
    /** Rows whose first columns are their identity. */
    record Parcel(ChangeKind kind, int identityWidth, Piece piece) {}

    private final Function<MemoryTracker, ChangeWriter> opener;
    private final OperatorContext context;
    private final Runnable onProgress;
    /** An empty item ends it. */
    private final BlockingQueue<Optional<Parcel>> queue = new LinkedBlockingQueue<>();

    private final AtomicLong queuedBytes = new AtomicLong();
    private final CompletableFuture<Iterator<List<Value>>> report = new CompletableFuture<>();
    private @Nullable Thread thread;
    /** Once it is set, nothing interrupts the writer as it cleans up. */
    private boolean isEnding;

    WriterThread(Function<MemoryTracker, ChangeWriter> opener, OperatorContext context, Runnable onProgress) {
        this.opener = opener;
        this.context = context;
        this.onProgress = onProgress;
    }

    long queuedBytes() {
        return queuedBytes.get();
    }

    synchronized void add(Parcel parcel) {
        queuedBytes.addAndGet(parcel.piece().bytes());
        queue.add(Optional.of(parcel));
        if (thread == null && !isEnding) {
            thread = Thread.ofVirtual().name("table-writer").start(QueryTag.carry(this::run));
        }
    }

    synchronized void finish() {
        queue.add(Optional.empty());
        if (thread == null) {
            report.complete(Collections.emptyIterator());
        }
    }

    private void run() {
        try {
            report.complete(write().iterator());
        } catch (InterruptedException | RuntimeException | Error e) {
            report.completeExceptionally(e);
        }
    }

    private List<List<Value>> write() throws InterruptedException {
        try (MemoryTracker memory = context.memory().child("a table's writer");
                ChangeWriter writer = opener.apply(memory)) {
            try {
                long rows = 0;
                for (Optional<Parcel> next = take(); next.isPresent(); next = take()) {
                    rows += pass(next.get(), writer);
                }
                return describe(rows, writer.finish());
            } finally {
                refuseInterrupts();
            }
        }
    }

    private Optional<Parcel> take() throws InterruptedException {
        synchronized (this) {
            // A library may have swallowed the interrupt.
            if (isEnding) {
                throw new InterruptedException();
            }
        }
        return queue.take();
    }

    private synchronized void refuseInterrupts() {
        isEnding = true;
        var _ = Thread.interrupted();
    }

    private int pass(Parcel parcel, ChangeWriter writer) {
        Batch all = parcel.piece().rows().build();
        Batch identities = new Batch(Arrays.copyOf(all.columns(), parcel.identityWidth()), all.size());
        Batch rows = new Batch(Arrays.copyOfRange(all.columns(), parcel.identityWidth(), all.width()), all.size());
        switch (parcel.kind()) {
            case DELETE -> writer.delete(identities);
            case UPDATE -> writer.update(identities, rows);
            case UPSERT -> writer.upsert(rows);
            default -> writer.insert(rows);
        }
        context.counter("RowsWritten").add(all.size());
        queuedBytes.addAndGet(-parcel.piece().bytes());
        parcel.piece().memory().close();
        onProgress.run();
        return all.size();
    }

    private List<List<Value>> describe(long rows, ChangeWriter.Outcome outcome) {
        outcome.warnings().forEach(context.functionWarnings()::add);
        context.counter("RowsRefused").add(outcome.refused());
        Value none = new Value.OfLong(0);
        return Stream.concat(
                        Stream.of(List.<Value>of(
                                new Value.OfLong(rows), new Value.OfLong(outcome.refused()), Value.NULL)),
                        outcome.receipts().stream().map(receipt -> List.of(none, none, new Value.OfBytes(receipt))))
                .toList();
    }

    @Override
    public Poll poll() {
        if (!report.isDone()) {
            return new Poll.Blocked(report);
        } else if (report.isCompletedExceptionally()) {
            throw NyalaException.from(report.exceptionNow());
        } else if (!report.resultNow().hasNext()) {
            return Poll.FINISHED;
        }
        BatchBuilder row = new BatchBuilder(context.outputTypes(), MemoryAccount.UNCOUNTED);
        row.appendRow(report.resultNow().next());
        return new Poll.Rows(row.build());
    }

    @Override
    public synchronized void close() {
        if (thread != null && !isEnding) {
            thread.interrupt();
        }
        isEnding = true;
    }
}
