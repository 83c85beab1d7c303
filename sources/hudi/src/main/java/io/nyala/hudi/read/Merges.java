package io.nyala.hudi.read;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import com.github.benmanes.caffeine.cache.LoadingCache;
import io.nyala.hudi.Details;
import io.nyala.hudi.Library;
import io.nyala.metadata.filesystem.FileSystems;
import io.nyala.metadata.type.Field;
import io.nyala.storage.format.ReadOptions;
import io.nyala.storage.scan.Storage;
import java.net.URI;
import java.util.List;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Supplier;
import org.apache.hadoop.fs.Path;

/** The merges that a daemon keeps, for as long as their files and the writes in them stay the same. Any thread may call it. */
final class Merges {
    private static final long MAX_BYTES = Runtime.getRuntime().maxMemory() / 12;
    private static final int BYTES_PER_ENTRY = 4096;

    private record Key(Details.Slice slice, String schema, List<Field> columns, ReadOptions options) {}

    private final Supplier<Library> library;
    private final Storage storage;
    private final Cache<Key, Merge> kept = Caffeine.newBuilder()
            .maximumWeight(MAX_BYTES)
            .weigher((Key key, Merge merge) ->
                    Math.clamp(BYTES_PER_ENTRY + key.schema().length() + merge.retainedBytes(), 0, Integer.MAX_VALUE))
            .executor(Runnable::run)
            .build();
    private final LoadingCache<Key, Lock> turns =
            Caffeine.newBuilder().weakValues().build(_ -> new ReentrantLock());

    /** Scans open files far ahead, and a merge takes a processor and much memory. A store that hangs holds up only its own. */
    private final LoadingCache<String, Semaphore> running = Caffeine.newBuilder()
            .weakValues()
            .build(_ -> new Semaphore(Runtime.getRuntime().availableProcessors(), /* fair= */ true));

    private interface Attempt {
        boolean succeeds(long timeout, TimeUnit unit) throws InterruptedException;
    }

    Merges(FileSystems fileSystems, Storage storage) {
        this.storage = storage;
        library = () -> new Library(fileSystems);
    }

    /** Blocks. Those who want the same wait for the first, and each tries for itself if that fails. */
    Merge of(MergeTask task) {
        Key key = new Key(task.slice(), task.table().schema(), task.columns(), task.options());
        Lock turn = turns.get(key);
        await(turn::tryLock, task);
        try {
            Merge merge = kept.getIfPresent(key);
            if (merge == null || !merge.holdsFor(task.table().commits())) {
                merge = make(task);
                kept.put(key, merge);
            }
            return merge;
        } finally {
            turn.unlock();
        }
    }

    private Merge make(MergeTask task) {
        URI place = new Path(task.table().basePath()).toUri();
        Semaphore ofStore = running.get(place.getScheme() + "://" + place.getAuthority());
        await(ofStore::tryAcquire, task);
        try (Loan memory = new Loan(task.files().memory())) {
            return Library.call(
                    task.table().basePath(),
                    () -> new Merger(task, new FileGroup(library.get(), task), storage, memory).run());
        } finally {
            ofStore.release();
        }
    }

    private static void await(Attempt attempt, MergeTask task) {
        var _ = Library.call(task.table().basePath(), () -> {
            while (!attempt.succeeds(1, TimeUnit.SECONDS)) {
                // This fails once the scan has ended.
                task.files().memory().reserve(0);
            }
            return true;
        });
    }
}
