package io.nyala.statestored;

import io.nyala.proto.StatestoreProto.Publication;
import io.nyala.proto.StatestoreProto.Registration;
import io.nyala.proto.StatestoreProto.TopicDelta;
import io.nyala.proto.StatestoreProto.TopicEntry;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;

/**
 * The topics, and how far each subscriber has read them. It does no I/O: it wakes a subscriber that has news, and the
 * subscriber takes the news when its stream has room.
 */
final class Broker {
    private static final long NOTHING_SENT = -1;

    /** The broker's view of a session. Neither method may block. */
    interface Subscriber {
        void wake();

        /** A newer session has registered with the same id. */
        void displace();
    }

    private record Seat(String id, Map<String, Long> sentVersions) {}

    private final Map<String, Topic> topics = new HashMap<>();
    private final Map<String, Subscriber> byId = new HashMap<>();
    private final Map<Subscriber, Seat> seats = new HashMap<>();

    synchronized void register(Subscriber subscriber, Registration registration) {
        String id = registration.getSubscriberId();
        Subscriber older = byId.put(id, subscriber);
        if (older != null) {
            seats.remove(older);
            older.displace();
        }
        seats.put(subscriber, new Seat(id, new HashMap<>()));

        Map<String, Set<String>> kept = new HashMap<>();
        for (Publication publication : registration.getPublicationsList()) {
            Set<String> keys = kept.computeIfAbsent(publication.getTopic(), _ -> new HashSet<>());
            publication.getEntriesList().forEach(entry -> keys.add(entry.getKey()));
            apply(id, publication);
        }
        topics.forEach((name, topic) -> topic.deleteOwned(
                id, entry -> !kept.getOrDefault(name, Set.of()).contains(entry.getKey())));
        topics.keySet().forEach(this::wakeWatchers);
    }

    synchronized void unregister(Subscriber subscriber) {
        Seat seat = seats.remove(subscriber);
        if (seat != null) {
            byId.remove(seat.id());
            topics.values().forEach(topic -> topic.deleteOwned(seat.id(), TopicEntry::getIsTransient));
            topics.keySet().forEach(this::wakeWatchers);
        }
    }

    synchronized void watch(Subscriber subscriber, String topic) {
        Seat seat = seats.get(subscriber);
        if (seat != null) {
            seat.sentVersions().put(topic, NOTHING_SENT);
            subscriber.wake();
        }
    }

    synchronized void publish(Subscriber subscriber, Publication publication) {
        Seat seat = seats.get(subscriber);
        if (seat != null) {
            apply(seat.id(), publication);
            wakeWatchers(publication.getTopic());
        }
    }

    /** What the subscriber has not been given yet, as at most one delta for each topic. */
    synchronized List<TopicDelta> takeNews(Subscriber subscriber) {
        Seat seat = seats.get(subscriber);
        if (seat == null) {
            return List.of();
        }
        List<TopicDelta> news = new ArrayList<>();
        for (Map.Entry<String, Long> sent : seat.sentVersions().entrySet()) {
            Topic topic = topic(sent.getKey());
            if (sent.getValue() < topic.version()) {
                news.add(sent.getValue() == NOTHING_SENT ? topic.snapshot() : topic.changesSince(sent.getValue()));
                sent.setValue(topic.version());
            }
        }
        return news;
    }

    synchronized void pruneDeletions() {
        topics.forEach((name, topic) -> topic.prune(seats.values().stream()
                .mapToLong(seat -> seat.sentVersions().getOrDefault(name, topic.version()))
                .min()
                .orElse(topic.version())));
    }

    synchronized int subscriberCount() {
        return seats.size();
    }

    synchronized int keyCount() {
        return topics.values().stream().mapToInt(Topic::size).sum();
    }

    synchronized List<TopicStatus> topics() {
        return topics.keySet().stream()
                .sorted()
                .map(name -> topic(name).status(sentVersions(name)))
                .toList();
    }

    private SortedMap<String, Long> sentVersions(String topic) {
        SortedMap<String, Long> sent = new TreeMap<>();
        for (Seat seat : seats.values()) {
            if (seat.sentVersions().containsKey(topic)) {
                sent.put(seat.id(), Math.max(0, seat.sentVersions().get(topic)));
            }
        }
        return sent;
    }

    private void apply(String owner, Publication publication) {
        Topic topic = topic(publication.getTopic());
        publication.getEntriesList().forEach(entry -> topic.put(owner, entry));
        publication.getDeletedKeysList().forEach(topic::delete);
    }

    private Topic topic(String name) {
        return topics.computeIfAbsent(name, Topic::new);
    }

    private void wakeWatchers(String topic) {
        long version = topic(topic).version();
        seats.forEach((subscriber, seat) -> {
            if (seat.sentVersions().getOrDefault(topic, version) < version) {
                subscriber.wake();
            }
        });
    }
}
