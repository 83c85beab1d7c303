package io.nyala.server.control;

import io.nyala.daemon.flag.Flag;
import io.nyala.daemon.flag.Flags;
import io.nyala.metadata.error.ErrorCode;
import io.nyala.metadata.error.NyalaException;
import io.nyala.server.membership.Membership;
import io.nyala.server.statement.OpenStatements;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.locks.LockSupport;
import java.util.function.IntSupplier;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Ends an impalad without failing a query. It announces that it is leaving, waits the grace period for all coordinators to
 * hear of that, and exits when it has no work left or at the deadline.
 */
public final class GracefulShutdown {
    private static final Logger log = LoggerFactory.getLogger(GracefulShutdown.class);
    private static final Duration CHECK_INTERVAL = Duration.ofMillis(50);
    /** Statements are cancelled this long before the deadline, so that they end with a reason and clean up. */
    private static final Duration MAX_CANCELLING_TIME = Duration.ofSeconds(60);

    private static final int CANCELLING_TIME_DIVISOR = 5;

    private static final Flag<Integer> GRACE_PERIOD_S = Flag.integer(
            "shutdown_grace_period_s",
            120,
            0,
            31_536_000,
            "How long a shutdown waits at least, for queries that were scheduled before it was heard of.");
    private static final Flag<Integer> DEADLINE_S = Flag.integer(
            "shutdown_deadline_s", 3600, 0, 31_536_000, "How long a shutdown waits at most, for running queries.");

    public static final List<Flag<?>> FLAGS = List.of(GRACE_PERIOD_S, DEADLINE_S);

    private record Schedule(Instant graceEnd, Instant cancelling, Instant deadline) {}

    private final Flags flags;
    private final Membership membership;
    private final OpenStatements statements;
    private final IntSupplier executingQueries;
    private final Runnable exit;
    private volatile @Nullable Schedule schedule;

    public GracefulShutdown(
            Flags flags,
            Membership membership,
            OpenStatements statements,
            IntSupplier executingQueries,
            Runnable exit) {
        this.flags = flags;
        this.membership = membership;
        this.statements = statements;
        this.executingQueries = executingQueries;
        this.exit = exit;
    }

    public boolean hasBegun() {
        return schedule != null;
    }

    /** Returns how it stands. A second call can only bring the deadline forward. */
    public synchronized String begin(Optional<Duration> wantedDeadline) {
        Instant now = Instant.now();
        Duration time = wantedDeadline.orElse(Duration.ofSeconds(flags.get(DEADLINE_S)));
        Duration cancellingTime =
                Collections.min(List.of(MAX_CANCELLING_TIME, time.dividedBy(CANCELLING_TIME_DIVISOR)));
        Schedule before = schedule;
        Schedule chosen = before != null && before.deadline().isBefore(now.plus(time))
                ? before
                : new Schedule(
                        before == null ? now.plusSeconds(flags.get(GRACE_PERIOD_S)) : before.graceEnd(),
                        now.plus(time).minus(cancellingTime),
                        now.plus(time));
        schedule = chosen;
        if (before == null) {
            statements.refuseNew();
            membership.announceShutdown();
            Thread.ofPlatform().name("graceful-shutdown").start(this::drain);
        }
        String status =
                "Shutting down. Grace period left: %d s, deadline in: %d s, statements open: %d, queries executing: %d"
                        .formatted(
                                secondsUntil(chosen.graceEnd(), now),
                                secondsUntil(chosen.deadline(), now),
                                statements.active().size(),
                                executingQueries.getAsInt());
        log.info(status);
        return status;
    }

    private static long secondsUntil(Instant time, Instant now) {
        return Math.max(0, Duration.between(now, time).toSeconds());
    }

    private void drain() {
        do {
            LockSupport.parkNanos(CHECK_INTERVAL.toNanos());
        } while (!isTimeToExit(Objects.requireNonNull(schedule), Instant.now()));
        log.info("Exiting with {} queries executing", executingQueries.getAsInt());
        exit.run();
    }

    private boolean isTimeToExit(Schedule times, Instant now) {
        if (now.isAfter(times.cancelling())) {
            NyalaException reason =
                    new NyalaException(ErrorCode.SHUTTING_DOWN, "the coordinator's shutdown has reached its deadline");
            statements.active().forEach(statement -> statement.stop(reason));
        }
        return now.isAfter(times.deadline())
                || (now.isAfter(times.graceEnd()) && statements.active().isEmpty() && executingQueries.getAsInt() == 0);
    }
}
