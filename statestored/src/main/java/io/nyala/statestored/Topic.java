package io.nyala.statestored;

import io.nyala.proto.StatestoreProto.TopicDelta;
import io.nyala.proto.StatestoreProto.TopicEntry;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** A map whose every change has a version, so that it can tell what is new since any version. Not thread-safe. */
final class Topic {
    /** The last change of a key. Without an entry it is a deletion, kept until every watcher has had it. */
    private record Change(
            long version,
            String key,
            String owner,
            @Nullable TopicEntry entry) {}

    private final String name;
    private final Map<String, Change> byKey = new HashMap<>();
    private final NavigableMap<Long, Change> byVersion = new TreeMap<>();
    private long version;
    private long prunedVersion;

    Topic(String name) {
        this.name = name;
    }

    long version() {
        return version;
    }

    /** The number of entries and of remembered deletions. */
    int size() {
        return byKey.size();
    }

    TopicStatus status(SortedMap<String, Long> sentVersions) {
        List<TopicEntry> entries = snapshot().getEntriesList();
        return new TopicStatus(
                name,
                version,
                entries.size(),
                entries.stream().mapToLong(entry -> entry.getKeyBytes().size()).sum(),
                entries.stream().mapToLong(entry -> entry.getValue().size()).sum(),
                sentVersions);
    }

    void put(String owner, TopicEntry entry) {
        Change last = byKey.get(entry.getKey());
        if (last == null || !entry.equals(last.entry()) || !owner.equals(last.owner())) {
            append(entry.getKey(), owner, entry);
        }
    }

    void delete(String key) {
        Change last = byKey.get(key);
        if (last != null && last.entry() != null) {
            append(key, last.owner(), null);
        }
    }

    void deleteOwned(String owner, Predicate<TopicEntry> which) {
        for (Change change : List.copyOf(byKey.values())) {
            if (change.owner().equals(owner) && change.entry() != null && which.test(change.entry())) {
                delete(change.key());
            }
        }
    }

    TopicDelta snapshot() {
        return changesSince(0).toBuilder().setSnapshot(true).clearDeletedKeys().build();
    }

    TopicDelta changesSince(long knownVersion) {
        TopicDelta.Builder delta = TopicDelta.newBuilder().setTopic(name).setVersion(version);
        for (Change change : byVersion.tailMap(knownVersion, false).values()) {
            if (change.entry() == null) {
                delta.addDeletedKeys(change.key());
            } else {
                delta.addEntries(change.entry());
            }
        }
        return delta.build();
    }

    /** Forgets the deletions up to a version that every watcher has reached. */
    void prune(long reachedVersion) {
        if (reachedVersion <= prunedVersion) {
            return;
        }
        for (Change change : List.copyOf(
                byVersion.subMap(prunedVersion, false, reachedVersion, true).values())) {
            if (change.entry() == null) {
                byKey.remove(change.key());
                byVersion.remove(change.version());
            }
        }
        prunedVersion = reachedVersion;
    }

    private void append(String key, String owner, @Nullable TopicEntry entry) {
        Change change = new Change(++version, key, owner, entry);
        Change last = byKey.put(key, change);
        if (last != null) {
            byVersion.remove(last.version());
        }
        byVersion.put(version, change);
    }
}
