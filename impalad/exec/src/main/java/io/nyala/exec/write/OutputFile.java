package io.nyala.exec.write;

import io.nyala.columns.FlatVector;
import io.nyala.columns.Value;
import io.nyala.exec.pipeline.OperatorContext;
import io.nyala.storage.write.FileEncoder;
import io.nyala.storage.write.StagedFile;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A file of one partition while it is written, with its encoder's memory counted. */
final class OutputFile {
    private final List<Value> partition;
    private final StagedFile bytes;
    private final FileEncoder encoder;
    private final long targetLength;
    private final OperatorContext context;
    private long rows;
    private long reserved;
    private boolean finished;

    OutputFile(
            List<Value> partition, StagedFile bytes, FileEncoder encoder, long targetLength, OperatorContext context) {
        this.partition = partition;
        this.bytes = bytes;
        this.encoder = encoder;
        this.targetLength = targetLength;
        this.context = context;
    }

    List<Value> partition() {
        return partition;
    }

    void write(FlatVector[] columns, int from, int count) {
        try {
            encoder.write(columns, from, count);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        rows += count;
        // The libraries allocate first and tell afterwards, so the count is behind by one call's rows.
        account(encoder.retainedBytes());
    }

    private void account(long needed) {
        if (needed > reserved) {
            context.memory().reserve(needed - reserved);
        } else {
            context.memory().release(reserved - needed);
        }
        reserved = needed;
    }

    boolean isFull() {
        return bytes.length() + encoder.bufferedBytes() >= targetLength;
    }

    void finish() {
        try {
            encoder.finish();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        bytes.close();
        finished = true;
        account(0);
        context.counter("FilesWritten").increment();
        context.counter("RowsWritten").add(rows);
        context.counter("WrittenBytes").add(bytes.length());
    }

    boolean isFinished() {
        return finished;
    }

    @Nullable
    CompletableFuture<?> backPressure() {
        return bytes.backPressure();
    }

    void abandon() {
        bytes.abandon();
    }

    /** The node's output row for this file. */
    List<Value> description() {
        return Stream.concat(Stream.of(Value.ofText(bytes.name()), new Value.OfLong(rows)), partition.stream())
                .toList();
    }
}
