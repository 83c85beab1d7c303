package io.nyala.catalogd.events;

import io.micrometer.core.instrument.MeterRegistry;
import io.nyala.catalogd.metastore.hive.NotificationLog;
import io.nyala.metadata.error.NyalaException;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import org.apache.hadoop.hive.metastore.api.NotificationEvent;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Reads the log one step at a time, and mends whatever goes wrong with that. One thread takes the steps. */
final class LogFollower {
    private static final Logger log = LoggerFactory.getLogger(LogFollower.class);

    static final int MAX_BATCH = 256;
    /** Beyond this, loading the tables again is quicker than reading on. */
    static final int MAX_BACKLOG = 100_000;
    /** Failures in a row, with the metastore up, after which the log is blamed. */
    static final int PATIENCE = 3;
    /** A restart mostly shows as a failure, after which the listener is checked at once. A fail-over may not. */
    private static final Duration LISTENER_CHECK_INTERVAL = Duration.ofSeconds(5);

    interface Caches {
        void forget(Stale stale);

        void setFollowsLog(boolean follows);
    }

    enum Outcome {
        CAUGHT_UP,
        MORE_TO_READ,
        FAILED,
        /** The metastore is up, and does not let its log be read. */
        REFUSED
    }

    private final NotificationLog events;
    private final Caches caches;
    private final EventReader reader;
    private final EventMetrics metrics;

    private volatile boolean isFollowing;
    private volatile OwnChanges ownChanges = new OwnChanges();
    private volatile Optional<String> lastFailure = Optional.empty();
    private @Nullable Position position;
    private boolean hasBegun;
    private int batchSize = MAX_BATCH;
    private int failures;
    private boolean isFailing;
    private boolean mayHaveTwin;
    private long listenerCheckedNanos;

    LogFollower(NotificationLog events, Caches caches, MeterRegistry registry) {
        this.events = events;
        this.caches = caches;
        reader = new EventReader(events::transactionalTablesRead);
        metrics = new EventMetrics(registry, () -> isFollowing);
    }

    /** Never throws. */
    Outcome step() {
        try {
            Outcome outcome = advance();
            if (isFailing) {
                log.info("The notification log can be read again");
            }
            isFailing = false;
            lastFailure = Optional.empty();
            failures = 0;
            return outcome;
        } catch (RuntimeException | Error e) {
            return recover(e);
        }
    }

    /** Any thread may call it. */
    EventStatus status() {
        return metrics.status(isFollowing, lastFailure);
    }

    /** Any thread may call it, between a change in the metastore and the announcement of this much of it. */
    void skipEventsSoFar(Stale announced) {
        // Taken first, so that an id of a log that is reset meanwhile goes to a list that is no longer used.
        OwnChanges own = ownChanges;
        try {
            if (isFollowing) {
                own.add(announced, events.lastId());
            }
        } catch (RuntimeException e) {
            log.debug("The events of a statement will be read like any others", e);
        }
    }

    private Outcome advance() {
        long askedNanos = System.nanoTime();
        boolean isWritten = isWritten(askedNanos);
        long lastId = events.lastId();
        Position from = position;
        if (from == null || isWritten != isFollowing) {
            startAt(anchored(lastId), Resync.LISTENER, isWritten);
        } else if (lastId < from.id()) {
            startAt(anchored(lastId), Resync.RESET, isWritten);
        } else if (lastId - from.id() > MAX_BACKLOG) {
            startAt(anchored(lastId), Resync.BACKLOG, isWritten);
        } else if (failures >= PATIENCE) {
            startAt(Position.at(lastId, List.of()), Resync.UNREADABLE, isWritten);
        } else if (lastId > from.id() || mayHaveTwin || isFailing) {
            readOn(from, lastId);
        }
        long reached = position == null ? lastId : position.id();
        ownChanges.forgetThrough(reached);
        metrics.reached(reached, lastId, askedNanos);
        return reached < lastId ? Outcome.MORE_TO_READ : Outcome.CAUGHT_UP;
    }

    private boolean isWritten(long nowNanos) {
        if (position != null && !isFailing && nowNanos - listenerCheckedNanos < LISTENER_CHECK_INTERVAL.toNanos()) {
            return isFollowing;
        }
        listenerCheckedNanos = nowNanos;
        return events.isWritten();
    }

    private void readOn(Position from, long lastId) {
        List<NotificationEvent> read =
                events.after(from.readAfter(), from.seen().size() + batchSize);
        Optional<Resync> discontinuity = from.discontinuity(read, lastId);
        if (discontinuity.isPresent()) {
            startAt(anchored(lastId), discontinuity.get(), isFollowing);
            return;
        }
        List<NotificationEvent> news = from.news(read);
        Batch batch = new Batch();
        news.forEach(event -> take(event, batch));
        batch.merged().forEach(caches::forget);
        mayHaveTwin = !news.isEmpty();
        if (!news.isEmpty()) {
            position = Position.at(read.getLast().getEventId(), read);
        }
        batchSize = Math.min(2 * batchSize, MAX_BATCH);
    }

    private void take(NotificationEvent event, Batch batch) {
        List<Stale> stale = read(event);
        List<Stale> unannounced = stale.stream()
                .filter(each -> !ownChanges.cover(event.getEventId(), each))
                .toList();
        unannounced.forEach(batch::add);
        metrics.took(event, unannounced.isEmpty() && !stale.isEmpty());
    }

    private List<Stale> read(NotificationEvent event) {
        try {
            return reader.read(event);
        } catch (IOException | RuntimeException | StackOverflowError e) {
            log.warn(
                    "Forgetting all that the event {} ({} of {}.{}) may concern, since it cannot be read: {}",
                    event.getEventId(),
                    event.getEventType(),
                    event.getDbName(),
                    event.getTableName(),
                    e.toString());
            metrics.resynchronised(Resync.UNREADABLE);
            return reader.suspects(event);
        }
    }

    /** The last event may be the one that cannot be fetched, and is then done without. */
    private Position anchored(long lastId) {
        return Position.at(lastId, failures >= PATIENCE ? List.of() : events.after(lastId - 1, 1));
    }

    /** The position was read before the caches are emptied, so every later load shows all that came before it. */
    private void startAt(@Nullable Position start, Resync reason, boolean follows) {
        if (hasBegun) {
            log.warn("Forgetting all metadata, since {}", reason.description);
            metrics.resynchronised(reason);
        }
        if (follows != isFollowing || !hasBegun) {
            log.info(
                    follows
                            ? "Following the notification log"
                            : "Polling the metastore, for want of a notification log");
        }
        hasBegun = true;
        ownChanges = new OwnChanges();
        reader.startAfresh();
        caches.setFollowsLog(follows);
        caches.forget(Stale.EVERYTHING);
        isFollowing = follows;
        position = start;
    }

    /** An outage changes nothing, so that queries on cached tables go on. */
    private Outcome recover(Throwable failure) {
        metrics.failures.increment();
        if (!isFailing) {
            log.warn("Cannot read the notification log; trying until it works: {}", failure.toString());
        }
        isFailing = true;
        lastFailure = Optional.of(NyalaException.from(failure).detail());
        // The answer may have been too large, or too slow.
        batchSize = 1;
        failures = events.isMetastoreUp() ? Math.min(failures + 1, PATIENCE + 1) : 0;
        if (failures <= PATIENCE) {
            return Outcome.FAILED;
        }
        if (isFollowing || !hasBegun) {
            startAt(null, Resync.LISTENER, /* follows= */ false);
        }
        return Outcome.REFUSED;
    }
}
