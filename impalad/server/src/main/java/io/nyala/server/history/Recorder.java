package io.nyala.server.history;

import io.nyala.metadata.error.ErrorCode;
import io.nyala.metadata.error.NyalaException;
import io.nyala.metadata.log.QueryTag;
import io.nyala.server.access.Permit;
import io.nyala.server.audit.AuditEvent;
import io.nyala.server.audit.AuditLog;
import io.nyala.server.coordinator.RunningQuery;
import io.nyala.server.profile.Phase;
import io.nyala.server.profile.QueryStatus;
import io.nyala.server.profile.QueryStatus.Admission;
import io.nyala.server.profile.QueryStatus.Failure;
import io.nyala.server.profile.QueryStatus.Written;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * What a statement tells of its life, for its {@link Trace}, the log, the metrics and the audit log. The first end
 * counts, and nothing after it. Any thread may call it.
 */
public final class Recorder {
    private static final Logger log = LoggerFactory.getLogger(Recorder.class);
    private static final int MAX_LOGGED_CHARS = 4096;
    private static final int MAX_MESSAGE_CHARS = 16 * 1024;
    /** A plan that would take more of the log is given up for its report. */
    private static final long MAX_KEPT_PLAN_BYTES = 256 * 1024;

    private final Trace trace;
    private final QueryLog queries;
    private final StatementMetrics metrics;
    private final AuditLog audit;
    private final QueryTag tag;
    private final int sqlLength;
    private final boolean hasSecrets;
    /** All of it, until the audit log has it. */
    private final AtomicReference<@Nullable String> unaudited;

    Recorder(Trace trace, String sql, boolean hasSecrets, QueryLog queries, StatementMetrics metrics, AuditLog audit) {
        this.trace = trace;
        this.queries = queries;
        this.metrics = metrics;
        this.audit = audit;
        tag = new QueryTag(trace.id());
        sqlLength = sql.length();
        this.hasSecrets = hasSecrets;
        unaudited = new AtomicReference<>(audit.isOn() ? sql : null);
        metrics.started();
        try (QueryTag.Scope _ = tag.enter()) {
            log.info("Started for {}: {}", trace.submission.user(), Redaction.cut(sql, MAX_LOGGED_CHARS));
        }
    }

    public Trace trace() {
        return trace;
    }

    public QueryTag tag() {
        return tag;
    }

    /** Runs what sets the statement going. If that throws, the statement has ended. */
    public <T> T starting(Function<Recorder, T> start) {
        try (QueryTag.Scope _ = tag.enter()) {
            return start.apply(this);
        } catch (RuntimeException | Error e) {
            fail(NyalaException.from(e));
            throw e;
        }
    }

    public void parsed(String type) {
        note(() -> {
            trace.type = type;
            trace.timeline.enter(Phase.Kind.CATALOG);
        });
    }

    /** It says what the statement touches, and what its user may be told. */
    public void under(Permit permit) {
        note(() -> trace.permit = Optional.of(permit));
    }

    /** @param warnings those of the statement itself, and not of its query */
    public void running(Supplier<List<String>> warnings, Consumer<NyalaException> stopper) {
        note(() -> {
            trace.ownWarnings = warnings;
            trace.stopper = stopper;
        });
    }

    public void enter(Phase.Kind phase) {
        note(() -> trace.timeline.enter(phase));
    }

    public void admitting(Supplier<Admission> latest) {
        note(() -> {
            trace.admission = () -> Optional.of(latest.get());
            trace.timeline.enter(Phase.Kind.ADMISSION);
        });
    }

    public void executing(RunningQuery query) {
        note(() -> trace.figures = new Figures.Live(query, trace.timeline.origin()));
    }

    public void retrying(String reason) {
        metrics.retried();
        note(() -> trace.timeline.retry(Redaction.cut(Redaction.ofMessage(reason), MAX_LOGGED_CHARS)));
        try (QueryTag.Scope _ = tag.enter()) {
            log.info("Trying again: {}", reason);
        }
    }

    public void wrote(Written rows) {
        note(() -> trace.written = Optional.of(rows));
    }

    /**
     * The statement has its result, of which its client has not heard yet.
     *
     * @throws NyalaException if the audit log must have it and cannot take it
     */
    public void settled(boolean awaitsFetches) {
        audit(Optional.empty());
        if (awaitsFetches) {
            note(() -> {
                trace.timeline.enter(Phase.Kind.FETCHING);
                trace.timeline.awaitClient();
            });
        } else {
            finish();
        }
    }

    public void fetching() {
        note(trace.timeline::hearClient);
    }

    public void fetched(int rows) {
        note(() -> {
            trace.rowsFetched += rows;
            trace.timeline.enter(Phase.Kind.FETCHING);
            trace.timeline.awaitClient();
        });
    }

    public void finish() {
        end(Optional.empty());
    }

    public void fail(NyalaException cause) {
        end(Optional.of(cause));
    }

    private void note(Runnable change) {
        synchronized (trace) {
            if (!trace.hasEnded) {
                change.run();
            }
        }
    }

    private void end(Optional<NyalaException> cause) {
        QueryStatus status;
        List<Phase> phases;
        Figures figures;
        synchronized (trace) {
            if (trace.hasEnded) {
                return;
            }
            trace.hasEnded = true;
            trace.timeline.end();
            trace.failure = cause.map(this::describe);
            trace.shownFailure = cause.map(why ->
                    describe(trace.permit.map(permit -> permit.conceal(why)).orElse(why)));
            // These lead to all that the statement has worked with.
            Optional<Admission> admission = trace.admission.get();
            List<String> warnings = trace.ownWarnings.get();
            trace.admission = () -> admission;
            trace.ownWarnings = () -> warnings;
            trace.stopper = _ -> {};
            status = trace.status(trace.failure);
            phases = trace.timeline.phases();
            figures = trace.figures;
        }
        queries.ended(trace);
        metrics.ended(status, phases);
        try (QueryTag.Scope _ = tag.enter()) {
            logEnd(status, cause);
            audit(status.failure());
        } catch (NyalaException _) {
            // The audit log has told of it, and the statement has failed already.
        }
        if (figures instanceof Figures.Live(RunningQuery query, long origin)) {
            var _ = query.whenReleased(() -> keep(status, new Figures.Kept(query.profileSoFar(), origin)));
        } else {
            keep(status, figures);
        }
    }

    private void keep(QueryStatus status, Figures last) {
        Figures kept = last;
        long bytes = 0;
        if (last instanceof Figures.Kept lazy) {
            bytes = Weights.of(lazy.profile(), sqlLength);
            if (bytes > MAX_KEPT_PLAN_BYTES) {
                kept = lazy.made();
                bytes = Weights.of(kept.plan().orElseThrow());
            }
        }
        List<String> texts = new ArrayList<>(kept.warnings());
        int touched;
        synchronized (trace) {
            touched = trace.permit.map(permit -> permit.touched().size()).orElse(0);
            trace.figures = kept;
            texts.addAll(trace.ownWarnings.get());
            trace.timeline.retries().forEach(retry -> texts.add(retry.reason()));
        }
        queries.weigh(trace, bytes + Weights.of(status, texts, touched));
    }

    private void audit(Optional<Failure> failure) {
        String sql = unaudited.getAndSet(null);
        if (sql == null) {
            return;
        }
        AuditEvent event;
        synchronized (trace) {
            event = AuditEvent.of(
                    trace.submission,
                    trace.type,
                    sql,
                    failure,
                    trace.permit.map(Permit::touched).orElse(List.of()));
        }
        audit.record(event);
    }

    private static void logEnd(QueryStatus status, Optional<NyalaException> cause) {
        long millis = status.elapsed().toMillis();
        if (cause.isEmpty()) {
            log.info(
                    "Finished in {} ms with {} rows",
                    millis,
                    status.written().map(Written::rows).orElse(status.rowsFetched()));
            return;
        }
        String message = status.failure().orElseThrow().message();
        switch (cause.get().code().kind()) {
            case USER -> log.info("Ended after {} ms: {}", millis, message);
            case EXTERNAL, CLUSTER -> log.warn("Failed after {} ms: {}", millis, message);
            case INTERNAL -> log.error("Failed after {} ms", millis, cause.get());
        }
    }

    private Failure describe(NyalaException cause) {
        if (hasSecrets && cause.code() == ErrorCode.SYNTAX_ERROR) {
            return new Failure(
                    cause.code(),
                    cause.code() + ": the message is left out, since it may quote a secret",
                    cause.position());
        }
        return new Failure(
                cause.code(),
                Redaction.cut(Redaction.ofMessage(String.valueOf(cause.getMessage())), MAX_MESSAGE_CHARS),
                cause.position());
    }
}
