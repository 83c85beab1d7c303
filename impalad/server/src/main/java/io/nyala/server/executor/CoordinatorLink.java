package io.nyala.server.executor;

import static java.util.Objects.requireNonNull;

import com.google.protobuf.ByteString;
import com.google.protobuf.CodedInputStream;
import io.grpc.stub.ServerCallStreamObserver;
import io.grpc.stub.StreamObserver;
import io.nyala.exec.filter.RuntimeFilter;
import io.nyala.metadata.error.NyalaException;
import io.nyala.metadata.log.QueryTag;
import io.nyala.proto.ExecutorProto.Assignment;
import io.nyala.proto.ExecutorProto.CoordinatorMessage;
import io.nyala.proto.ExecutorProto.ExecutorMessage;
import io.nyala.proto.ExecutorProto.FilterUpdate;
import io.nyala.proto.ExecutorProto.Report;
import io.nyala.sql.DeepStack;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.OptionalInt;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The executor's end of an Execute stream. The query's share of this host lives no longer than the stream. */
final class CoordinatorLink implements StreamObserver<CoordinatorMessage>, QueryShare.Listener, Liveness.Watcher {
    private static final Logger log = LoggerFactory.getLogger(CoordinatorLink.class);

    /** The thread's stack is the real limit, and its overflow fails only the query. */
    private static final int MAX_PLAN_DEPTH = Integer.MAX_VALUE;

    private final LocalExecutor executor;
    private final ServerCallStreamObserver<ExecutorMessage> stream;
    private final Liveness.Watch watch;
    private volatile @Nullable QueryShare share;
    private boolean ending;
    private boolean closed;

    CoordinatorLink(LocalExecutor executor, Liveness liveness, ServerCallStreamObserver<ExecutorMessage> stream) {
        this.executor = executor;
        this.stream = stream;
        watch = liveness.watch(this);
        stream.setOnCancelHandler(this::onCompleted);
        watch.start();
    }

    @Override
    public void onNext(CoordinatorMessage message) {
        watch.heard();
        try {
            if (message.hasAssignment()) {
                begin(message.getAssignment());
            } else if (message.hasFilter()) {
                FilterUpdate update = message.getFilter();
                requireNonNull(share).deliverFilter(update.getFilterId(), RuntimeFilter.fromProto(update.getSummary()));
            }
        } catch (RuntimeException | Error e) {
            try (QueryTag.Scope _ = tag().enter()) {
                log.error("Could not follow a coordinator's message", e);
            }
            failed(NyalaException.from(e), OptionalInt.empty());
        }
    }

    @Override
    public void onError(Throwable failure) {
        onCompleted();
    }

    @Override
    public void onCompleted() {
        synchronized (this) {
            if (ending) {
                return;
            }
            ending = true;
        }
        watch.stop();
        QueryShare started = share;
        if (started == null) {
            closeWith(Report.getDefaultInstance());
        } else {
            var _ = started.stop().thenRun(() -> closeWith(started.report()));
        }
    }

    @Override
    public void filterBuilt(int filterId, RuntimeFilter part) {
        send(ExecutorMessage.newBuilder()
                .setFilter(FilterUpdate.newBuilder().setFilterId(filterId).setSummary(part.toProto())));
    }

    @Override
    public void failed(NyalaException failure, OptionalInt unreachableHost) {
        Report.Builder report = report().toBuilder().setError(failure.toProto());
        unreachableHost.ifPresent(report::setUnreachableHost);
        send(ExecutorMessage.newBuilder().setReport(report));
    }

    @Override
    public void beat() {
        send(ExecutorMessage.newBuilder().setReport(report()));
    }

    @Override
    public void peerIsSilent() {
        try (QueryTag.Scope _ = tag().enter()) {
            log.warn("Dropping the work of a coordinator that has fallen silent");
        }
        onCompleted();
    }

    private void begin(ByteString serialised) {
        QueryShare created = new QueryShare(executor, DeepStack.call(() -> parse(serialised)), this);
        synchronized (this) {
            if (ending) {
                return;
            }
            share = created;
        }
        // Compiling a large plan takes a while, and the stream must be read meanwhile.
        Thread.ofVirtual().name("query-start").start(() -> created.start(null));
    }

    private static Assignment parse(ByteString serialised) {
        CodedInputStream input = serialised.newCodedInput();
        input.setRecursionLimit(MAX_PLAN_DEPTH);
        try {
            return Assignment.parseFrom(input);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private QueryTag tag() {
        QueryShare started = share;
        return started == null ? QueryTag.current() : started.tag();
    }

    private Report report() {
        QueryShare started = share;
        return started == null ? Report.getDefaultInstance() : started.report();
    }

    private synchronized void send(ExecutorMessage.Builder message) {
        if (!closed) {
            stream.onNext(message.build());
        }
    }

    private synchronized void closeWith(Report last) {
        send(ExecutorMessage.newBuilder().setReport(last));
        closed = true;
        stream.onCompleted();
    }
}
