package io.nyala.statestored;

import io.nyala.daemon.web.Page;
import io.nyala.daemon.web.Visit;
import io.nyala.daemon.web.view.Cell;
import io.nyala.daemon.web.view.Table;
import io.nyala.daemon.web.view.Tone;
import io.nyala.daemon.web.view.View;
import java.util.Map;

/** The topics, their sizes, and who is behind in reading them. Their values are not shown. */
record TopicsPage(StatestoreService statestore) implements Page {
    @Override
    public View answer(Visit visit) {
        return new View("Topics")
                .lead("What the daemons tell one another. Each change gives a topic a new version.")
                .liveEvery(1)
                .add(new Table<>("topics", statestore.topics())
                        .column("topic_id", "Topic", topic -> Cell.code(topic.name()))
                        .column("num_entries", "Entries", topic -> Cell.number(topic.entries()))
                        .column("total_size_bytes", "Size", topic -> Cell.bytes(topic.keyBytes() + topic.valueBytes()))
                        .column("version", "Version", topic -> Cell.number(topic.version()))
                        .column(
                                "num_watchers",
                                "Watchers",
                                topic -> Cell.number(topic.sentVersions().size()))
                        .column("behind", "Furthest behind", TopicsPage::furthestBehind)
                        .field("key_size_bytes", TopicStatus::keyBytes)
                        .field("value_size_bytes", TopicStatus::valueBytes)
                        .field(
                                "oldest_id",
                                topic -> topic.oldest().map(Map.Entry::getKey).orElse(""))
                        .field(
                                "oldest_version",
                                topic -> topic.oldest().map(Map.Entry::getValue).orElse(topic.version()))
                        .whenEmpty("Nobody has published or watched a topic yet."));
    }

    private static Cell furthestBehind(TopicStatus topic) {
        return topic.oldest()
                .filter(oldest -> oldest.getValue() < topic.version())
                .map(oldest -> Cell.text("%s, at version %d".formatted(oldest.getKey(), oldest.getValue())))
                .orElse(Cell.badge("All up to date", Tone.GOOD).inJson(null));
    }
}
