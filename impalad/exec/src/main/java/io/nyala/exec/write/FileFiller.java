package io.nyala.exec.write;

import io.nyala.columns.Batch;
import io.nyala.columns.BatchBuilder;
import io.nyala.columns.FlatVector;
import io.nyala.columns.memory.MemoryAccount;
import io.nyala.exec.pipeline.Poll;
import io.nyala.exec.pipeline.Source;
import io.nyala.exec.write.PartitionBuffers.Buffer;
import io.nyala.metadata.type.SqlType;
import io.nyala.storage.write.FileEncoder;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** One thread's writer. It puts out a row for each file when all of that file is stored. */
final class FileFiller implements Source {
    private final PartitionBuffers buffers;
    private final OutputFiles files;
    private final BatchBuilder report;
    private @Nullable OutputFile file;
    private @Nullable Buffer buffer;
    private int offset;

    FileFiller(PartitionBuffers buffers, OutputFiles files, List<SqlType> outputTypes) {
        this.buffers = buffers;
        this.files = files;
        report = new BatchBuilder(outputTypes, MemoryAccount.UNCOUNTED);
    }

    @Override
    public Poll poll() {
        if (file != null) {
            CompletableFuture<?> wait = file.backPressure();
            if (wait != null) {
                return new Poll.Blocked(wait);
            }
            if (file.isFinished()) {
                report.clear();
                report.appendRow(file.description());
                file = null;
                return new Poll.Rows(report.build());
            }
        }
        if (buffer == null) {
            return takeTask();
        }
        writeSome(buffer);
        return Poll.AGAIN;
    }

    private Poll takeTask() {
        switch (buffers.take(file == null ? null : file.partition())) {
            case Buffer taken -> {
                buffer = taken;
                offset = 0;
            }
            case PartitionBuffers.Wait(CompletableFuture<?> until) -> {
                return new Poll.Blocked(until);
            }
            case PartitionBuffers.Done _ -> {
                if (file == null) {
                    return Poll.FINISHED;
                }
                file.finish();
            }
        }
        return Poll.AGAIN;
    }

    private void writeSome(Buffer source) {
        if (file == null) {
            file = files.create(source.partition());
        } else if (file.isFull() || !file.partition().equals(source.partition())) {
            file.finish();
            return;
        }
        Batch rows = source.rows().build();
        int count = Math.min(FileEncoder.MAX_ROWS, rows.size() - offset);
        file.write(Arrays.copyOf(rows.columns(), rows.width(), FlatVector[].class), offset, count);
        offset += count;
        if (offset == rows.size()) {
            buffer = null;
            buffers.release(source);
        }
    }

    @Override
    public void close() {
        if (file != null) {
            file.abandon();
        }
    }
}
