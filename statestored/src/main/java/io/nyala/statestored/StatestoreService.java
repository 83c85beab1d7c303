package io.nyala.statestored;

import io.grpc.stub.ServerCallStreamObserver;
import io.grpc.stub.StreamObserver;
import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.MeterRegistry;
import io.nyala.daemon.web.pages.Latest;
import io.nyala.proto.StatestoreGrpc;
import io.nyala.proto.StatestoreProto.Heartbeat;
import io.nyala.proto.StatestoreProto.StatestoreMessage;
import io.nyala.proto.StatestoreProto.SubscriberMessage;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;

/** Accepts subscribers' sessions and keeps their heartbeats going. */
final class StatestoreService extends StatestoreGrpc.StatestoreImplBase implements AutoCloseable {
    private static final int DEPARTURES_KEPT = 100;

    private final Latest<SubscriberSession> departed = new Latest<>(DEPARTURES_KEPT);
    private final Broker broker = new Broker();
    private final Set<SubscriberSession> sessions = ConcurrentHashMap.newKeySet();
    private final ScheduledExecutorService timer = Executors.newSingleThreadScheduledExecutor(
            Thread.ofPlatform().name("heartbeat").daemon().factory());
    private final Heartbeat pace;
    private final Counter failures;

    StatestoreService(Heartbeat pace, MeterRegistry metrics) {
        this.pace = pace;
        failures = metrics.counter("statestore.heartbeat.failures");
        Gauge.builder("statestore.subscribers", broker::subscriberCount).register(metrics);
        Gauge.builder("statestore.keys", broker::keyCount).register(metrics);
        // A fixed delay, not a fixed rate: after a pause of this process, a burst of beats would fail everyone.
        var _ = timer.scheduleWithFixedDelay(this::beat, pace.getPeriodMs(), pace.getPeriodMs(), TimeUnit.MILLISECONDS);
    }

    @Override
    public StreamObserver<SubscriberMessage> session(StreamObserver<StatestoreMessage> responses) {
        SubscriberSession session =
                new SubscriberSession(broker, pace, (ServerCallStreamObserver<StatestoreMessage>) responses);
        sessions.add(session);
        session.start();
        return session;
    }

    List<TopicStatus> topics() {
        return broker.topics();
    }

    List<SubscriberStatus> subscribers() {
        return sessions.stream()
                .filter(session -> !session.hasEnded())
                .flatMap(session -> session.status().stream())
                .sorted(Comparator.comparing(SubscriberStatus::id))
                .toList();
    }

    /** The last to leave comes first. */
    List<SubscriberStatus> departed() {
        return departed.newestFirst().stream()
                .flatMap(session -> session.status().stream())
                .toList();
    }

    private void beat() {
        for (SubscriberSession session : List.copyOf(sessions)) {
            if (session.hasEnded()) {
                sessions.remove(session);
                departed.add(session);
            } else if (session.beat()) {
                failures.increment();
            }
        }
        broker.pruneDeletions();
    }

    @Override
    public void close() {
        timer.shutdownNow();
    }
}
