package io.nyala.statestored;

import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;

/**
 * A topic at one moment.
 *
 * @param sentVersions how far each subscriber that watches it has been told
 */
record TopicStatus(
        String name, long version, int entries, long keyBytes, long valueBytes, SortedMap<String, Long> sentVersions) {
    /** The watcher that is furthest behind. */
    Optional<Map.Entry<String, Long>> oldest() {
        return sentVersions.entrySet().stream().min(Map.Entry.comparingByValue());
    }
}
