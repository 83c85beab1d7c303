package io.nyala.iceberg.catalog;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import io.nyala.metadata.listing.FullListing;
import io.nyala.metadata.table.FileDescriptor;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Gatherers;

/**
 * What stores say of data files, which manifests do not: the blocks by which scans are placed, and the times and versions
 * by which executors cache. Any thread may call it.
 */
final class ListedFiles {
    /** Blocks may move. */
    private static final Duration LIFETIME = Duration.ofMinutes(10);

    private static final int HEAP_BYTES_PER_FILE = 800;
    private static final int REQUESTS_AT_ONCE = 16;

    /** For fewer unknown files, a directory that may be huge is not listed. */
    private static final int MIN_FILES_TO_LIST = 16;

    /** The usual listing would refuse a directory that Delta Lake shares. */
    private final FullListing listing;

    private final Cache<String, FileDescriptor> known = Caffeine.newBuilder()
            .maximumSize(Runtime.getRuntime().maxMemory() / 8 / HEAP_BYTES_PER_FILE)
            .expireAfterWrite(LIFETIME)
            .executor(Runnable::run)
            .build();

    ListedFiles(FullListing listing) {
        this.listing = listing;
    }

    /** With its last slash, so that it and a file's name give exactly the path that position deletes spell. */
    static String directoryOf(String path) {
        return path.substring(0, path.lastIndexOf('/') + 1);
    }

    /** By path. Fails if one does not exist. */
    Map<String, FileDescriptor> of(Set<String> paths) {
        Map<String, FileDescriptor> files = new ConcurrentHashMap<>(known.getAllPresent(paths));
        BiConsumer<String, FileDescriptor> found = (path, file) -> {
            known.put(path, file);
            files.put(path, file);
        };
        List<String> directories = paths.stream()
                .filter(path -> !files.containsKey(path))
                .collect(Collectors.groupingBy(ListedFiles::directoryOf, Collectors.counting()))
                .entrySet()
                .stream()
                .filter(unknown -> unknown.getValue() >= MIN_FILES_TO_LIST)
                .map(Map.Entry::getKey)
                .toList();
        inParallel(
                directories,
                directory -> listing.of(List.of(directory)).getFirst().files().stream()
                        .filter(file -> paths.contains(directory + file.relativePath()))
                        .forEach(file -> found.accept(directory + file.relativePath(), file)));
        inParallel(
                paths.stream().filter(path -> !files.containsKey(path)).toList(),
                path -> found.accept(path, listing.lister().file(path)));
        return files;
    }

    private static void inParallel(List<String> paths, Consumer<String> request) {
        var _ = paths.stream()
                .gather(Gatherers.mapConcurrent(REQUESTS_AT_ONCE, path -> {
                    request.accept(path);
                    return path;
                }))
                .toList();
    }
}
