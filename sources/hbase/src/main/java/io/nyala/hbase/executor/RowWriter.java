package io.nyala.hbase.executor;

import io.nyala.columns.Batch;
import io.nyala.hbase.client.RemoteTable;
import io.nyala.metadata.error.ErrorCode;
import io.nyala.metadata.error.NyalaException;
import io.nyala.storage.source.ChangeWriter;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.CompletableFuture;
import org.apache.hadoop.hbase.client.AsyncBufferedMutator;
import org.apache.hadoop.hbase.client.Put;

/** Sends rows to HBase, one buffer of them while it fills the next. What has been sent stays, whatever follows. */
final class RowWriter implements ChangeWriter {
    private static final long BUFFER_BYTES = 2 << 20;

    private final RemoteTable remote;
    private final RowEncoder encoder;
    private final Task task;
    private final AsyncBufferedMutator mutator;
    private final List<CompletableFuture<Void>> buffered = new ArrayList<>();
    private final Set<String> refusals = new TreeSet<>();
    private CompletableFuture<?> sent = CompletableFuture.completedFuture(true);
    private long bufferedBytes;
    private long refused;

    RowWriter(RemoteTable remote, RowEncoder encoder, Task task) {
        this.remote = remote;
        this.encoder = encoder;
        this.task = task;
        // Left to itself, the mutator sends without waiting for the servers, and so holds ever more rows.
        mutator = remote.connection()
                .getBufferedMutatorBuilder(remote.name())
                .setWriteBufferSize(Long.MAX_VALUE)
                .disableWriteBufferPeriodicFlush()
                .build();
    }

    @Override
    public void insert(Batch rows) {
        for (int row = 0; row < rows.size(); row++) {
            switch (encoder.encode(rows, row)) {
                case RowEncoder.Encoded.Row(Put put) -> add(put);
                case RowEncoder.Encoded.Refused(String reason) -> refuse(reason);
            }
        }
    }

    private void add(Put put) {
        try {
            buffered.add(mutator.mutate(put));
        } catch (IllegalArgumentException e) {
            throw new NyalaException(
                    ErrorCode.INVALID_VALUE,
                    "HBase does not take a row of %s: %s. See hbase.client.keyvalue.maxsize"
                            .formatted(task.table(), e.getMessage()),
                    e);
        }
        bufferedBytes += put.heapSize();
        if (bufferedBytes >= BUFFER_BYTES) {
            send();
        }
    }

    private void refuse(String reason) {
        String problem = "HBase cannot hold a row " + reason;
        if (task.options().abortOnError()) {
            throw new NyalaException(ErrorCode.INVALID_VALUE, "cannot write " + task.table() + ": " + problem);
        }
        refusals.add(problem + ", so such rows were left out of " + task.table());
        refused++;
    }

    private void send() {
        remote.await(sent);
        mutator.flush();
        sent = CompletableFuture.allOf(buffered.toArray(CompletableFuture<?>[]::new));
        buffered.clear();
        bufferedBytes = 0;
    }

    @Override
    public Outcome finish() {
        send();
        remote.await(sent);
        return new Outcome(refused, List.copyOf(refusals), List.of());
    }

    /** The mutator holds only memory, and closing it would send the rows of a statement that has failed. */
    @Override
    public void close() {
        remote.close();
    }
}
