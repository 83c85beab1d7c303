package io.nyala.exec.write;

import io.nyala.columns.memory.MemoryTracker;
import io.nyala.exec.pipeline.OperatorContext;
import io.nyala.exec.pipeline.Sink;
import io.nyala.exec.pipeline.Source;
import io.nyala.exec.scan.ScanServices;
import io.nyala.metadata.type.Field;
import io.nyala.metadata.type.SqlType;
import io.nyala.proto.PlanProto;
import io.nyala.storage.source.ChangeWriter;
import io.nyala.storage.source.SourceAccess;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.OptionalInt;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One host's share of a change to a source's table. Its sinks queue rows for its writers. Any thread may call it. */
public final class SourceWriter {
    /** Enough rows to start another writer for, each of which makes files of its own. */
    private static final long BYTES_PER_WRITER = 32 << 20;

    private static final int MEMORY_DIVISOR = 16;
    private static final long MAX_QUEUED_BYTES_PER_WRITER = 4 << 20;

    private final PlanProto.Change node;
    private final List<SqlType> inputTypes;
    private final OperatorContext context;
    private final List<WriterThread> writers;
    private final long budget;
    private int feeders;
    private long totalBytes;
    private @Nullable CompletableFuture<?> room;

    public SourceWriter(PlanProto.Change node, List<SqlType> inputTypes, OperatorContext context, SourceAccess source) {
        this.node = node;
        this.inputTypes = inputTypes;
        this.context = context;
        long limit = context.options().getMemoryLimit();
        budget = Math.min(
                limit > 0 ? limit / MEMORY_DIVISOR : Long.MAX_VALUE,
                MAX_QUEUED_BYTES_PER_WRITER * context.parallelism());
        Function<MemoryTracker, ChangeWriter> opener = memory -> source.writer(new ChangeWriter.Task(
                node.getTable(),
                node.getSource().getDetail(),
                node.getKind(),
                node.getFieldsList().stream().map(Field::fromProto).toList(),
                node.getWriteId(),
                ScanServices.readOptions(context.options()),
                memory));
        writers = Stream.generate(() -> new WriterThread(opener, context, this::signal))
                .limit(context.parallelism())
                .toList();
    }

    public synchronized Sink newSink() {
        feeders++;
        return new ChangeSink(node, inputTypes, this, context);
    }

    public List<Source> newSources() {
        return List.copyOf(writers);
    }

    /** @param writer which is to have the rows, if that matters */
    synchronized void add(WriterThread.Parcel parcel, OptionalInt writer) {
        totalBytes += parcel.piece().bytes();
        int inUse = (int) Math.min(writers.size(), 1 + totalBytes / BYTES_PER_WRITER);
        (writer.isPresent()
                        ? writers.get(writer.getAsInt())
                        : Collections.min(
                                writers.subList(0, inUse), Comparator.comparingLong(WriterThread::queuedBytes)))
                .add(parcel);
    }

    synchronized void finishFeeder() {
        if (--feeders == 0) {
            writers.forEach(WriterThread::finish);
        }
    }

    /** What to wait for before adding more, if anything. */
    synchronized @Nullable CompletableFuture<?> room() {
        if (room == null
                && writers.stream().mapToLong(WriterThread::queuedBytes).sum() > budget) {
            room = new CompletableFuture<>();
        }
        return room;
    }

    private synchronized void signal() {
        CompletableFuture<?> awaited = room;
        room = null;
        if (awaited != null) {
            awaited.complete(null);
        }
    }
}
