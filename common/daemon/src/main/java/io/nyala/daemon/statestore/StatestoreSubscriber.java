package io.nyala.daemon.statestore;

import static java.util.Objects.requireNonNull;

import com.google.protobuf.ByteString;
import io.grpc.Channel;
import io.grpc.stub.ClientCallStreamObserver;
import io.grpc.stub.ClientResponseObserver;
import io.nyala.proto.StatestoreGrpc;
import io.nyala.proto.StatestoreProto.Heartbeat;
import io.nyala.proto.StatestoreProto.Publication;
import io.nyala.proto.StatestoreProto.Registration;
import io.nyala.proto.StatestoreProto.StatestoreMessage;
import io.nyala.proto.StatestoreProto.SubscriberMessage;
import io.nyala.proto.StatestoreProto.TopicDelta;
import io.nyala.proto.StatestoreProto.TopicEntry;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * A daemon's link to the statestore. No method blocks or fails while the statestore is away: the subscriber remembers
 * what it has published, and publishes it again when it next registers.
 */
public final class StatestoreSubscriber implements AutoCloseable {
    private static final Logger log = LoggerFactory.getLogger(StatestoreSubscriber.class);
    private static final int RETRY_MS = 200;

    /** Holds until a statestore has told its own pace. */
    private static final Heartbeat DEFAULT_PACE =
            Heartbeat.newBuilder().setPeriodMs(1000).setMaxMissed(10).build();

    private final String id;
    private final Channel statestore;
    private final ScheduledExecutorService timer = Executors.newSingleThreadScheduledExecutor(
            Thread.ofPlatform().name("statestore-heartbeat").daemon().factory());
    // Listeners have a thread of their own, so that a slow one does not stop the heartbeats.
    private final ExecutorService delivery = Executors.newSingleThreadExecutor(
            Thread.ofPlatform().name("statestore-updates").daemon().factory());

    private final Map<String, Consumer<TopicUpdate>> listeners = new HashMap<>();
    private final Map<String, Map<String, TopicEntry>> published = new HashMap<>();
    private Heartbeat pace = DEFAULT_PACE;
    private @Nullable Session session;
    private boolean outageLogged;
    private boolean closed;

    private StatestoreSubscriber(String id, Channel statestore) {
        this.id = id;
        this.statestore = statestore;
    }

    public static StatestoreSubscriber start(String id, Channel statestore) {
        StatestoreSubscriber subscriber = new StatestoreSubscriber(id, statestore);
        subscriber.schedule(subscriber::register, 0);
        return subscriber;
    }

    /** Gives a topic's updates, in order and beginning with a snapshot, to its one listener. */
    public synchronized void watch(String topic, Consumer<TopicUpdate> listener) {
        if (listeners.putIfAbsent(topic, listener) != null) {
            throw new IllegalStateException("the topic " + topic + " has a listener already");
        }
        send(SubscriberMessage.newBuilder().setWatch(topic));
    }

    /** Sets an entry that outlives this process, until a subscriber of the same id registers without it. */
    public void put(String topic, String key, ByteString value) {
        publish(topic, TopicEntry.newBuilder().setKey(key).setValue(value).build());
    }

    /** Sets an entry that vanishes when this process dies or falls silent. */
    public void putTransient(String topic, String key, ByteString value) {
        publish(
                topic,
                TopicEntry.newBuilder()
                        .setKey(key)
                        .setValue(value)
                        .setIsTransient(true)
                        .build());
    }

    public synchronized void delete(String topic, String key) {
        publishedIn(topic).remove(key);
        send(SubscriberMessage.newBuilder()
                .setPublication(Publication.newBuilder().setTopic(topic).addDeletedKeys(key)));
    }

    public synchronized boolean isConnected() {
        return session != null && session.answered;
    }

    @Override
    public synchronized void close() {
        closed = true;
        if (session != null) {
            session.stream().cancel("the subscriber is shutting down", null);
            session = null;
        }
        timer.shutdownNow();
        delivery.shutdownNow();
    }

    private synchronized void publish(String topic, TopicEntry entry) {
        publishedIn(topic).put(entry.getKey(), entry);
        send(SubscriberMessage.newBuilder()
                .setPublication(Publication.newBuilder().setTopic(topic).addEntries(entry)));
    }

    private Map<String, TopicEntry> publishedIn(String topic) {
        return published.computeIfAbsent(topic, _ -> new LinkedHashMap<>());
    }

    private void send(SubscriberMessage.Builder message) {
        if (session != null) {
            session.stream().onNext(message.build());
        }
    }

    private synchronized void register() {
        if (closed) {
            return;
        }
        Session opened = new Session();
        session = opened;
        StatestoreGrpc.newStub(statestore).session(opened);
        Registration.Builder registration = Registration.newBuilder().setSubscriberId(id);
        published.forEach((topic, entries) ->
                registration.addPublicationsBuilder().setTopic(topic).addAllEntries(entries.values()));
        send(SubscriberMessage.newBuilder().setRegistration(registration));
        listeners.keySet().forEach(topic -> send(SubscriberMessage.newBuilder().setWatch(topic)));
        schedule(() -> giveUpIfUnanswered(opened), DEFAULT_PACE.getPeriodMs() * DEFAULT_PACE.getMaxMissed());
    }

    private synchronized void giveUpIfUnanswered(Session opened) {
        if (!opened.answered) {
            lose(opened, "it does not answer");
        }
    }

    /** Counts periods rather than time, so that a pause of this process is not blamed on the statestore. */
    private synchronized void beat(Session beating) {
        if (++beating.silentPeriods > pace.getMaxMissed()) {
            lose(beating, "its heartbeats have stopped");
        } else if (beating == session) {
            send(SubscriberMessage.newBuilder().setHeartbeat(Heartbeat.getDefaultInstance()));
            schedule(() -> beat(beating), pace.getPeriodMs());
        }
    }

    private synchronized void receive(Session from, StatestoreMessage message) {
        if (from != session) {
            return;
        }
        from.silentPeriods = 0;
        if (message.hasHeartbeat()) {
            pace = message.getHeartbeat();
        } else if (message.hasDelta()) {
            Consumer<TopicUpdate> listener =
                    requireNonNull(listeners.get(message.getDelta().getTopic()));
            delivery.execute(() -> deliver(message.getDelta(), listener));
        }
        if (!from.answered) {
            from.answered = true;
            outageLogged = false;
            log.info("Registered with the statestore at {} as {}", statestore.authority(), id);
            beat(from);
        }
    }

    /** A delta is sent only once, so a listener that has missed one needs a new snapshot. */
    private void deliver(TopicDelta delta, Consumer<TopicUpdate> listener) {
        try {
            listener.accept(TopicUpdate.of(delta));
        } catch (RuntimeException | Error e) {
            schedule(() -> watchAfresh(delta.getTopic()), RETRY_MS);
            log.error("Could not apply an update of the topic {}; asking for all of it", delta.getTopic(), e);
        }
    }

    private synchronized void watchAfresh(String topic) {
        send(SubscriberMessage.newBuilder().setWatch(topic));
    }

    private synchronized void lose(Session lost, String reason) {
        if (lost != session) {
            return;
        }
        session = null;
        lost.stream().cancel(reason, null);
        if (!outageLogged) {
            outageLogged = true;
            log.warn(
                    "The statestore at {} is out of reach ({}); trying until it is back",
                    statestore.authority(),
                    reason);
        }
        schedule(this::register, RETRY_MS);
    }

    private void schedule(Runnable task, int delayMs) {
        var _ = timer.schedule(task, delayMs, TimeUnit.MILLISECONDS);
    }

    /** One stream. Its fields are guarded by the subscriber. */
    private final class Session implements ClientResponseObserver<SubscriberMessage, StatestoreMessage> {
        private @Nullable ClientCallStreamObserver<SubscriberMessage> stream;
        private boolean answered;
        private int silentPeriods;

        ClientCallStreamObserver<SubscriberMessage> stream() {
            return requireNonNull(stream);
        }

        @Override
        public void beforeStart(ClientCallStreamObserver<SubscriberMessage> requests) {
            stream = requests;
        }

        @Override
        public void onNext(StatestoreMessage message) {
            receive(this, message);
        }

        @Override
        public void onError(Throwable failure) {
            lose(this, String.valueOf(failure.getMessage()));
        }

        @Override
        public void onCompleted() {
            lose(this, "it ended the session");
        }
    }
}
