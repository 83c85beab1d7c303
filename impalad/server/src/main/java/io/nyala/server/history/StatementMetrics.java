package io.nyala.server.history;

import static java.util.Objects.requireNonNull;

import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.Timer;
import io.nyala.metadata.error.ErrorCode;
import io.nyala.server.profile.Phase;
import io.nyala.server.profile.QueryStatus;
import io.nyala.server.profile.QueryStatus.State;
import java.time.Duration;
import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.ToLongFunction;
import java.util.stream.LongStream;

/** Counts a coordinator's statements. Every series is there from the start, so that its first event shows as a rise. */
final class StatementMetrics {
    private static final Duration[] BUCKETS = LongStream.of(
                    5, 10, 25, 50, 100, 250, 500, 1000, 2500, 5000, 10_000, 30_000, 60_000, 300_000, 1_800_000)
            .mapToObj(Duration::ofMillis)
            .toArray(Duration[]::new);

    private final Counter started;
    private final Counter retried;
    private final Counter denied;
    private final Counter rowsFetched;
    private final Counter rowsWritten;
    private final Map<State, Counter> byOutcome = new EnumMap<>(State.class);
    private final Map<ErrorCode.Kind, Counter> byFault = new EnumMap<>(ErrorCode.Kind.class);
    private final Timer duration;
    private final Timer planning;
    private final Timer admission;

    StatementMetrics(MeterRegistry registry, ToLongFunction<State> countIn) {
        started = registry.counter("statements.started");
        retried = registry.counter("statements.retried");
        denied = registry.counter("statements.denied");
        rowsFetched = registry.counter("statements.rows.fetched");
        rowsWritten = registry.counter("statements.rows.written");
        for (State state : State.values()) {
            if (state.hasEnded()) {
                byOutcome.put(state, registry.counter("statements.ended", "outcome", label(state)));
            } else {
                Gauge.builder("statements.active", () -> countIn.applyAsLong(state))
                        .tag("state", label(state))
                        .register(registry);
            }
        }
        for (ErrorCode.Kind kind : ErrorCode.Kind.values()) {
            byFault.put(kind, registry.counter("statements.failed", "fault", label(kind)));
        }
        duration = Timer.builder("statements.duration")
                .serviceLevelObjectives(BUCKETS)
                .register(registry);
        planning = Timer.builder("statements.planning")
                .serviceLevelObjectives(BUCKETS)
                .register(registry);
        admission =
                Timer.builder("admission.wait").serviceLevelObjectives(BUCKETS).register(registry);
    }

    void started() {
        started.increment();
    }

    void retried() {
        retried.increment();
    }

    void ended(QueryStatus status, List<Phase> phases) {
        requireNonNull(byOutcome.get(status.state())).increment();
        if (status.state() == State.FAILED) {
            ErrorCode code = status.failure().orElseThrow().code();
            requireNonNull(byFault.get(code.kind())).increment();
            denied.increment(code == ErrorCode.ACCESS_DENIED ? 1 : 0);
        }
        rowsFetched.increment((double) status.rowsFetched());
        status.written().ifPresent(written -> rowsWritten.increment((double) written.rows()));
        duration.record(status.elapsed());
        record(planning, Phase.Kind.PLANNING, phases);
        record(admission, Phase.Kind.ADMISSION, phases);
    }

    private static void record(Timer timer, Phase.Kind kind, List<Phase> phases) {
        phases.stream()
                .filter(phase -> phase.kind() == kind)
                .map(Phase::length)
                .reduce(Duration::plus)
                .ifPresent(timer::record);
    }

    private static String label(Enum<?> value) {
        return value.name().toLowerCase(Locale.ROOT);
    }
}
