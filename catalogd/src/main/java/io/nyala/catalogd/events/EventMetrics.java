package io.nyala.catalogd.events;

import static java.util.Objects.requireNonNull;

import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.MeterRegistry;
import io.nyala.daemon.web.pages.Latest;
import java.time.Duration;
import java.time.Instant;
import java.util.EnumMap;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.hadoop.hive.metastore.api.NotificationEvent;

/** The figures that docs/events.md explains. */
final class EventMetrics {
    private static final int EVENTS_KEPT = 100;

    private final Counter received;
    private final Counter skipped;
    final Counter failures;

    private final Map<Resync, Counter> resyncs = new EnumMap<>(Resync.class);
    private final Latest<EventStatus.Event> latest = new Latest<>(EVENTS_KEPT);
    private volatile long lastId;
    private volatile long pending;
    private volatile long caughtUpNanos = System.nanoTime();

    EventMetrics(MeterRegistry registry, BooleanSupplier isFollowing) {
        received = registry.counter("catalog.events.received");
        skipped = registry.counter("catalog.events.skipped");
        failures = registry.counter("catalog.events.failures");
        for (Resync reason : Resync.values()) {
            resyncs.put(
                    reason,
                    registry.counter(
                            "catalog.events.resyncs", "reason", reason.name().toLowerCase(Locale.ROOT)));
        }
        Gauge.builder("catalog.events.following", () -> isFollowing.getAsBoolean() ? 1 : 0)
                .register(registry);
        Gauge.builder("catalog.events.last.id", () -> lastId).register(registry);
        Gauge.builder("catalog.events.pending", () -> pending).register(registry);
        // Events carry whole seconds of another clock, so the lag is bounded by our own.
        Gauge.builder(
                        "catalog.events.lag.seconds",
                        () -> isFollowing.getAsBoolean() ? (System.nanoTime() - caughtUpNanos) / 1e9 : 0)
                .register(registry);
    }

    void took(NotificationEvent event, boolean isSkipped) {
        received.increment();
        if (isSkipped) {
            skipped.increment();
        }
        String target = Stream.of(event.getDbName(), event.getTableName())
                .filter(Objects::nonNull)
                .collect(Collectors.joining("."));
        latest.add(new EventStatus.Event(
                event.getEventId(), String.valueOf(event.getEventType()), target, Instant.now(), isSkipped));
    }

    EventStatus status(boolean isFollowing, Optional<String> failure) {
        return new EventStatus(
                isFollowing,
                failure,
                lastId,
                pending,
                Duration.ofNanos(System.nanoTime() - caughtUpNanos),
                (long) received.count(),
                (long) skipped.count(),
                (long) resyncs.values().stream().mapToDouble(Counter::count).sum(),
                latest.newestFirst());
    }

    void resynchronised(Resync reason) {
        requireNonNull(resyncs.get(reason)).increment();
    }

    /** @param askedNanos a moment before the log said that {@code endId} is its last */
    void reached(long id, long endId, long askedNanos) {
        lastId = id;
        pending = Math.max(endId - id, 0);
        if (id >= endId) {
            caughtUpNanos = askedNanos;
        }
    }
}
