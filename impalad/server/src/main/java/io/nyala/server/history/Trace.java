package io.nyala.server.history;

import io.nyala.metadata.error.ErrorCode;
import io.nyala.metadata.error.NyalaException;
import io.nyala.server.access.Permit;
import io.nyala.server.profile.QueryReport;
import io.nyala.server.profile.QueryStatus;
import io.nyala.server.profile.QueryStatus.Admission;
import io.nyala.server.profile.QueryStatus.Failure;
import io.nyala.server.profile.QueryStatus.Progress;
import io.nyala.server.profile.QueryStatus.State;
import io.nyala.server.profile.QueryStatus.Written;
import io.nyala.server.profile.Submission;
import io.nyala.server.profile.finding.Findings;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** What is known of one statement, while it runs and afterwards. Its {@link Recorder} writes it; any thread may read. */
public final class Trace {
    final Submission submission;
    final Timeline timeline = new Timeline();

    // The rest is guarded by this trace's lock, which nobody holds for more than a moment.
    String type = "UNKNOWN";
    Optional<Permit> permit = Optional.empty();
    Supplier<Optional<Admission>> admission = Optional::empty;
    Supplier<List<String>> ownWarnings = List::of;
    Consumer<NyalaException> stopper = _ -> {};
    Figures figures = Figures.NONE;
    long rowsFetched;
    Optional<Written> written = Optional.empty();
    Optional<Failure> failure = Optional.empty();
    Optional<Failure> shownFailure = Optional.empty();
    boolean hasEnded;

    Trace(Submission submission) {
        this.submission = submission;
    }

    public String id() {
        return submission.id();
    }

    /** As the statement's user may see it. It is cheap, and never waits. */
    public synchronized QueryStatus status() {
        return status(shownFailure);
    }

    /** As the statement's user may see it. Just after a query's end, it waits a moment for the hosts' last counters. */
    public QueryReport report() {
        return report(/* isFull= */ false);
    }

    /** For administrators: with what lies behind views, too. */
    public QueryReport fullReport() {
        return report(/* isFull= */ true);
    }

    /** Has no effect on a statement that has ended. */
    public void cancel(NyalaException reason) {
        Consumer<NyalaException> stop;
        synchronized (this) {
            stop = stopper;
        }
        stop.accept(reason);
    }

    private QueryReport report(boolean isFull) {
        QueryReport outline;
        Figures counted;
        Optional<Permit> limits;
        synchronized (this) {
            counted = figures;
            limits = isFull ? Optional.empty() : permit;
            outline = new QueryReport(
                    status(isFull ? failure : shownFailure),
                    timeline.phases(),
                    timeline.clientWait(),
                    timeline.retries(),
                    ownWarnings.get(),
                    Optional.empty(),
                    /* planIsHidden= */ false,
                    List.of());
        }
        boolean hides = limits.filter(limit -> !limit.showsPlan()).isPresent();
        List<String> warnings = Stream.concat(outline.warnings().stream(), counted.warnings().stream())
                .map(Redaction::ofMessage)
                .toList();
        QueryReport report = new QueryReport(
                outline.status(),
                outline.phases(),
                outline.clientWait(),
                outline.retries().stream()
                        .map(retry ->
                                hides ? new QueryReport.Retry(retry.at(), "the reason is hidden with the plan") : retry)
                        .toList(),
                limits.map(limit -> limit.conceal(warnings)).orElse(warnings),
                hides ? Optional.empty() : counted.plan(),
                hides,
                List.of());
        return report.withFindings(Findings.of(report));
    }

    synchronized QueryStatus status(Optional<Failure> told) {
        State state = state();
        Progress progress = figures.progress();
        if (state == State.FINISHED || state == State.FETCHING) {
            progress = new Progress(progress.total(), progress.total());
        }
        return new QueryStatus(
                submission, type, state, timeline.elapsed(), admission.get(), progress, rowsFetched, written, told);
    }

    synchronized State state() {
        if (hasEnded) {
            return failure.map(why -> why.code() == ErrorCode.CANCELLED ? State.CANCELLED : State.FAILED)
                    .orElse(State.FINISHED);
        }
        return switch (timeline.current()) {
            case PARSING, PLANNING -> State.PLANNING;
            case ADMISSION -> State.QUEUED;
            case CATALOG, EXECUTION -> State.RUNNING;
            case FETCHING ->
                figures instanceof Figures.Live live && !live.query().hasSucceeded() ? State.RUNNING : State.FETCHING;
        };
    }
}
