package io.nyala.daemon.statestore;

import static java.util.Objects.requireNonNull;

import com.google.protobuf.ByteString;
import io.grpc.Channel;
import io.nyala.proto.StatestoreProto.TopicDelta;
import io.nyala.proto.StatestoreProto.TopicEntry;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * A daemon's view of the statestore, or of a pair of them. It publishes to each, and listens to one for as long as that
 * one lasts. No method blocks or fails while they are away.
 */
public final class StatestoreSubscriber implements AutoCloseable {
    private static final Logger log = LoggerFactory.getLogger(StatestoreSubscriber.class);
    private static final int RETRY_MS = 200;

    private final ScheduledExecutorService timer = Executors.newSingleThreadScheduledExecutor(
            Thread.ofPlatform().name("statestore-heartbeat").daemon().factory());
    // Listeners have a thread of their own, so that a slow one does not stop the heartbeats.
    private final ExecutorService delivery = Executors.newSingleThreadExecutor(
            Thread.ofPlatform().name("statestore-updates").daemon().factory());
    private final Map<String, Consumer<TopicUpdate>> listeners = new ConcurrentHashMap<>();
    private final List<StatestoreLink> links;
    private volatile @Nullable StatestoreLink followed;

    private StatestoreSubscriber(String id, List<Channel> statestores) {
        links = statestores.stream()
                .map(statestore -> new StatestoreLink(id, statestore, timer, new Events()))
                .toList();
    }

    public static StatestoreSubscriber start(String id, List<Channel> statestores) {
        StatestoreSubscriber subscriber = new StatestoreSubscriber(id, statestores);
        subscriber.links.forEach(StatestoreLink::start);
        return subscriber;
    }

    /** Gives a topic's updates, in order and beginning with a snapshot, to its one listener. */
    public synchronized void watch(String topic, Consumer<TopicUpdate> listener) {
        if (listeners.putIfAbsent(topic, listener) != null) {
            throw new IllegalStateException("the topic " + topic + " has a listener already");
        }
        askForSnapshot(topic);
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
        links.forEach(link -> link.delete(topic, key));
    }

    public boolean isConnected() {
        StatestoreLink link = followed;
        return link != null && link.isConnected();
    }

    /** The number of statestores that have all that this daemon has published. */
    public int connections() {
        return (int) links.stream().filter(StatestoreLink::isConnected).count();
    }

    @Override
    public void close() {
        links.forEach(StatestoreLink::close);
        timer.shutdownNow();
        delivery.shutdownNow();
    }

    private synchronized void publish(String topic, TopicEntry entry) {
        links.forEach(link -> link.publish(topic, entry));
    }

    private synchronized void askForSnapshot(String topic) {
        StatestoreLink link = followed;
        if (link != null) {
            link.watch(topic);
        }
    }

    private synchronized void chooseAfterChangeOf(StatestoreLink changed) {
        if (followed == null || followed == changed) {
            followed = links.stream()
                    .filter(StatestoreLink::isConnected)
                    .findFirst()
                    .orElse(null);
            listeners.keySet().forEach(this::askForSnapshot);
        }
    }

    /** A delta is sent only once, so a listener that has missed one needs a new snapshot. */
    private void deliver(TopicDelta delta) {
        try {
            requireNonNull(listeners.get(delta.getTopic())).accept(TopicUpdate.of(delta));
        } catch (RuntimeException | Error e) {
            var _ = timer.schedule(() -> askForSnapshot(delta.getTopic()), RETRY_MS, TimeUnit.MILLISECONDS);
            log.error("Could not apply an update of the topic {}; asking for all of it", delta.getTopic(), e);
        }
    }

    private final class Events implements StatestoreLink.Listener {
        @Override
        public void sessionChanged(StatestoreLink link) {
            delivery.execute(() -> chooseAfterChangeOf(link));
        }

        @Override
        public void received(StatestoreLink link, TopicDelta delta) {
            delivery.execute(() -> {
                if (link == followed) {
                    deliver(delta);
                }
            });
        }
    }
}
