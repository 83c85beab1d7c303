package io.nyala.hbase.client;

import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Future;
import org.apache.hadoop.hbase.client.AdvancedScanResultConsumer;
import org.apache.hadoop.hbase.client.Result;
import org.apache.hadoop.hbase.client.Scan;
import org.jspecify.annotations.Nullable;

/**
 * One scan, a response at a time. The next is asked for only when the last has been taken, and meanwhile the client
 * renews the scanner's lease. If a region splits or moves, the client goes on after the last row.
 */
public final class ScanResponses implements AdvancedScanResultConsumer, AutoCloseable {
    /** @param resumer of a scan that waits for this to be taken */
    private record Response(
            List<Result> rows, @Nullable ScanResumer resumer, CompletableFuture<Optional<Response>> next) {}

    private final Patience patience;
    private CompletableFuture<Optional<Response>> toTake = new CompletableFuture<>();

    // The lock guards these two, which the client's threads use.
    private CompletableFuture<Optional<Response>> toFill = toTake;
    private boolean isClosed;

    private ScanResponses(Patience patience) {
        this.patience = patience;
    }

    public static ScanResponses start(RemoteTable table, Scan scan) {
        ScanResponses responses = new ScanResponses(table.patience());
        table.rows().scan(scan, responses);
        return responses;
    }

    /** Blocks. Empty at the end. There may be no rows, from a server that is still looking for one that matches. */
    public Optional<List<Result>> next() {
        return patience.await(toTake).map(this::take);
    }

    private List<Result> take(Response response) {
        toTake = response.next();
        if (response.resumer() != null) {
            response.resumer().resume();
        }
        return response.rows();
    }

    @Override
    public synchronized void onNext(Result[] results, ScanController controller) {
        if (isClosed) {
            controller.terminate();
        } else {
            add(List.of(results), controller.suspend());
        }
    }

    @Override
    public synchronized void onHeartbeat(ScanController controller) {
        if (isClosed) {
            controller.terminate();
        } else {
            add(List.of(), null);
        }
    }

    private void add(List<Result> rows, @Nullable ScanResumer resumer) {
        CompletableFuture<Optional<Response>> filled = toFill;
        toFill = new CompletableFuture<>();
        filled.complete(Optional.of(new Response(rows, resumer, toFill)));
    }

    @Override
    public synchronized void onError(Throwable error) {
        toFill.completeExceptionally(error);
    }

    @Override
    public synchronized void onComplete() {
        toFill.complete(Optional.empty());
    }

    /** Only a scan that runs can be ended, so one that waits is let go on to its next response. */
    @Override
    public void close() {
        synchronized (this) {
            isClosed = true;
        }
        while (toTake.state() == Future.State.SUCCESS && toTake.join().isPresent()) {
            var _ = take(toTake.join().orElseThrow());
        }
    }
}
