package io.nyala.storage.io;

import io.nyala.metadata.filesystem.FileSystemTraits;
import java.util.Map;
import java.util.Optional;

/**
 * How a daemon reads remote stores.
 *
 * @param queueLengths how many requests to one store may be under way, by the name of its traits
 * @param maxHandles how many idle streams are kept open
 */
public record IoSettings(Map<String, Integer> queueLengths, int maxHandles, Optional<DataCache> dataCache) {
    public static final int DEFAULT_QUEUE_LENGTH = 384;
    public static final int DEFAULT_MAX_HANDLES = 20_000;
    public static final IoSettings DEFAULT = new IoSettings(Map.of(), DEFAULT_MAX_HANDLES, Optional.empty());

    int queueLength(FileSystemTraits traits) {
        return queueLengths.getOrDefault(traits.name(), DEFAULT_QUEUE_LENGTH);
    }
}
