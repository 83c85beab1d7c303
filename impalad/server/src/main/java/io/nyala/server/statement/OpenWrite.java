package io.nyala.server.statement;

import io.nyala.metadata.error.ErrorCode;
import io.nyala.metadata.error.NyalaException;
import io.nyala.metadata.filesystem.FileSystems;
import io.nyala.metadata.filesystem.WritableStore;
import io.nyala.metadata.log.QueryTag;
import io.nyala.proto.CatalogProto.BeginWriteRequest;
import io.nyala.proto.CatalogProto.BeginWriteResponse;
import io.nyala.proto.CatalogProto.DdlRequest;
import io.nyala.proto.CatalogProto.DdlResponse;
import io.nyala.proto.CatalogProto.WriteHandle;
import io.nyala.server.session.Options;
import java.time.Duration;
import java.time.Instant;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import org.apache.hadoop.fs.Path;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** A write from its beginning to its end, by the steps that {@code catalog.proto} gives. It keeps the lease alive. */
final class OpenWrite implements AutoCloseable {
    private static final Logger log = LoggerFactory.getLogger(OpenWrite.class);

    private static final int RENEWALS_PER_LEASE = 10;
    /** How long to ask for the outcome of a commit that got no clear answer: enough for a restart of catalogd. */
    private static final Duration PATIENCE = Duration.ofSeconds(60);

    private static final Duration PAUSE = Duration.ofMillis(250);

    private final StatementContext context;
    private final QueryRunner queries;
    private final WriteHandle handle;
    private final CountDownLatch closed = new CountDownLatch(1);
    private final Thread renewer;

    OpenWrite(BeginWriteRequest request, StatementContext context, QueryRunner queries, FileSystems fileSystems) {
        this.context = context;
        this.queries = queries;
        BeginWriteResponse begun = context.catalog().beginWrite(request);
        handle = begun.getWrite();
        renewer = Thread.ofVirtual()
                .name("lease " + handle.getId())
                .start(QueryTag.carry(() -> renewUntilClosed(begun, fileSystems)));
    }

    WriteHandle handle() {
        return handle;
    }

    private void renewUntilClosed(BeginWriteResponse begun, FileSystems fileSystems) {
        Path lease = new Path(begun.getLease());
        long interval = TimeUnit.SECONDS.toMillis(begun.getLeaseSeconds()) / RENEWALS_PER_LEASE;
        try {
            while (!closed.await(interval, TimeUnit.MILLISECONDS)) {
                try {
                    WritableStore.of(fileSystems, lease).write(lease, new byte[] {'\n'});
                } catch (NyalaException e) {
                    log.warn("Cannot renew the lease of a write: {}", e.getMessage());
                }
            }
        } catch (InterruptedException _) {
            Thread.currentThread().interrupt();
        }
    }

    /** Returns only if the write has taken effect. */
    DdlResponse commit(DdlRequest.CommitWrite.Builder write) throws InterruptedException {
        // The reports of a query that was stopped may seem to have ended.
        queries.checkNotStopped();
        DdlRequest request = DdlRequest.newBuilder()
                .setTarget(handle.getTable())
                .setUser(context.user())
                .setCommitWrite(write.setWrite(handle))
                .build();
        boolean inDoubt = false;
        Instant deadline = Instant.MAX;
        while (true) {
            NyalaException failure;
            try {
                DdlResponse response =
                        context.catalog().send(request, context.options().get(Options.SYNC_DDL));
                if (!response.hasError()) {
                    response.getWarningsList().forEach(queries::warn);
                    return response;
                }
                failure = NyalaException.fromProto(response.getError());
                inDoubt = response.hasMayHaveCommitted() ? response.getMayHaveCommitted() : inDoubt;
            } catch (NyalaException e) {
                failure = e;
                inDoubt = true;
            }
            if (!inDoubt) {
                throw failure;
            }
            deadline = deadline.equals(Instant.MAX) ? Instant.now().plus(PATIENCE) : deadline;
            if (Instant.now().isAfter(deadline) || queries.isStopped() || failure.code() == ErrorCode.CANCELLED) {
                throw new NyalaException(
                        failure.code(),
                        failure.detail() + ". Look at the table before you repeat the write: it may be there",
                        failure);
            }
            Thread.sleep(PAUSE);
        }
    }

    /** The statement's outcome is settled by now, and a failure here must not hide it. */
    @Override
    public void close() {
        queries.stop();
        closed.countDown();
        try {
            // A renewal that came after the end would leave a lease behind.
            var _ = renewer.join(PATIENCE);
            context.catalog().endWrite(handle);
        } catch (InterruptedException _) {
            Thread.currentThread().interrupt();
        } catch (RuntimeException e) {
            log.warn("The leftovers of a write stay until its lease expires: {}", e.getMessage());
        }
    }
}
