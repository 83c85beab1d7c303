package io.nyala.storage.io;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import com.github.benmanes.caffeine.cache.RemovalCause;
import java.time.Duration;
import java.util.Optional;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.hadoop.fs.StreamCapabilities;
import org.apache.hadoop.io.IOUtils;
import org.jspecify.annotations.Nullable;

/** Open streams that nobody is using, which spare the next reader a call to the NameNode. Any thread may call it. */
final class Handles {
    private static final int PER_FILE = 8;
    private static final Duration MAX_IDLE_TIME = Duration.ofHours(6);

    private record Slot(DataFile file, int number) {}

    private final Cache<Slot, FSDataInputStream> idle;

    Handles(int maxCount) {
        idle = Caffeine.newBuilder()
                .maximumSize(maxCount)
                .expireAfterWrite(MAX_IDLE_TIME)
                .executor(Runnable::run)
                .evictionListener((@Nullable Slot _, @Nullable FSDataInputStream stream, RemovalCause _) ->
                        IOUtils.closeStream(stream))
                .build();
    }

    Optional<FSDataInputStream> take(DataFile file) {
        FSDataInputStream stream = null;
        for (int number = 0; number < PER_FILE && stream == null; number++) {
            stream = idle.asMap().remove(new Slot(file, number));
        }
        return Optional.ofNullable(stream);
    }

    /** Closes it instead if it would hold on to a connection or a buffer. */
    void giveBack(DataFile file, FSDataInputStream stream) {
        if (stream.hasCapability(StreamCapabilities.UNBUFFER)) {
            stream.unbuffer();
            for (int number = 0; number < PER_FILE; number++) {
                if (idle.asMap().putIfAbsent(new Slot(file, number), stream) == null) {
                    return;
                }
            }
        }
        IOUtils.closeStream(stream);
    }

    long size() {
        return idle.estimatedSize();
    }
}
