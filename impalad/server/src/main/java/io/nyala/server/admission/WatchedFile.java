package io.nyala.server.admission;

import java.nio.file.Path;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import java.util.function.Supplier;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** What a file of settings says now. While it is bad, what it said last holds. Any thread may call it. */
final class WatchedFile<T> implements Supplier<T> {
    private static final Logger log = LoggerFactory.getLogger(WatchedFile.class);
    private static final long CHECK_INTERVAL_NANOS = TimeUnit.SECONDS.toNanos(1);

    private record Stamp(long modified, long length) {}

    private final Path file;
    private final Function<Path, T> reader;
    private T content;
    private Stamp stamp;
    private long lastCheck = System.nanoTime();

    /** The reader throws an {@link IllegalArgumentException} for a bad file, and so does this. */
    WatchedFile(Path file, Function<Path, T> reader) {
        this.file = file;
        this.reader = reader;
        stamp = stampOf(file);
        content = reader.apply(file);
    }

    @Override
    public synchronized T get() {
        if (System.nanoTime() - lastCheck >= CHECK_INTERVAL_NANOS) {
            lastCheck = System.nanoTime();
            Stamp now = stampOf(file);
            if (!now.equals(stamp)) {
                stamp = now;
                reload();
            }
        }
        return content;
    }

    private void reload() {
        try {
            content = reader.apply(file);
            log.info("Read {} again", file);
        } catch (IllegalArgumentException e) {
            log.error("Keeping the earlier settings of {}: {}", file, e.getMessage());
        }
    }

    private static Stamp stampOf(Path file) {
        return new Stamp(file.toFile().lastModified(), file.toFile().length());
    }
}
