package io.nyala.statestored;

import io.nyala.daemon.web.Page;
import io.nyala.daemon.web.Visit;
import io.nyala.daemon.web.view.Block;
import io.nyala.daemon.web.view.Cell;
import io.nyala.daemon.web.view.Facts;
import io.nyala.daemon.web.view.Quantities;
import io.nyala.daemon.web.view.Table;
import io.nyala.daemon.web.view.Tone;
import io.nyala.daemon.web.view.View;
import io.nyala.proto.StatestoreProto.Heartbeat;
import java.time.Duration;
import java.time.Instant;
import java.util.List;

/** The daemons that are registered, their heartbeats, and those that have left. */
record SubscribersPage(StatestoreService statestore, Heartbeat pace) implements Page {
    @Override
    public View answer(Visit visit) {
        List<TopicStatus> topics = statestore.topics();
        return new View("Subscribers")
                .lead("A heartbeat goes out every %s. Whoever misses %d in a row has failed."
                        .formatted(Quantities.duration(Duration.ofMillis(pace.getPeriodMs())), pace.getMaxMissed()))
                .filtered("Filter subscribers")
                .liveEvery(1)
                .add(common("subscribers", statestore.subscribers())
                        .column("state", "Heartbeat", this::heartbeat)
                        .column("ms_since_heartbeat", "Silent for", one -> Cell.duration(one.silence()))
                        .column(
                                "topics",
                                "Watches",
                                one -> Cell.prose(String.join(", ", watched(one, topics)))
                                        .inJson(watched(one, topics)))
                        .field("num_topics", one -> watched(one, topics).size())
                        .field("missed_heartbeats", SubscriberStatus::missed)
                        .field(
                                "secs_since_heartbeat",
                                one -> (double) one.silence().toMillis() / 1000)
                        .identifiedBy(SubscriberStatus::id)
                        .whenEmpty("No daemon is registered."))
                .add(common("departed", statestore.departed())
                        .column(
                                "last_heard",
                                "Last heard",
                                one -> Cell.time(Instant.now().minus(one.silence())))
                        .column("reason", "Why it left", one -> Cell.prose(one.ending()))
                        .whenEmpty("None has left since this statestore started.")
                        .titled("Recently left"));
    }

    Block overview(Visit visit) {
        List<SubscriberStatus> subscribers = statestore.subscribers();
        return Facts.tiles()
                .add("num_subscribers", "Subscribers", Cell.number(subscribers.size()))
                .add(
                        "num_late_subscribers",
                        "Missing heartbeats",
                        Cell.number(subscribers.stream()
                                .filter(one -> one.missed() > 0)
                                .count()))
                .add("num_topics", "Topics", Cell.number(statestore.topics().size()));
    }

    private static Table<SubscriberStatus> common(String key, List<SubscriberStatus> subscribers) {
        return new Table<>(key, subscribers)
                .column("id", "Subscriber", one -> Cell.code(one.id()))
                .column("address", "Connected from", one -> Cell.text(one.address()))
                .column("registration_time", "Registered", one -> Cell.time(one.registered()));
    }

    private Cell heartbeat(SubscriberStatus subscriber) {
        return subscriber.missed() == 0
                ? Cell.badge("On time", Tone.GOOD)
                : Cell.badge(
                        "Missed " + subscriber.missed(),
                        2 * subscriber.missed() < pace.getMaxMissed() ? Tone.WARNING : Tone.BAD);
    }

    private static List<String> watched(SubscriberStatus subscriber, List<TopicStatus> topics) {
        return topics.stream()
                .filter(topic -> topic.sentVersions().containsKey(subscriber.id()))
                .map(TopicStatus::name)
                .toList();
    }
}
