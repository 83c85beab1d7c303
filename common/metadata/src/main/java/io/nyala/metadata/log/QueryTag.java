package io.nyala.metadata.log;

import java.util.concurrent.Executor;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.slf4j.MDC;

/**
 * The id of the statement that a thread works for, which the log puts into each of its lines. New threads do not inherit
 * it, since those of a pool outlive the statement that happened to start them: work is {@linkplain #carry carried} over.
 */
public record QueryTag(@Nullable String id) {
    /** The key that the daemons' log and their calls to one another know it by. */
    private static final String KEY = "query_id";

    /** Closing it gives the thread the tag that it had before. */
    public interface Scope extends AutoCloseable {
        @Override
        void close();
    }

    public static QueryTag current() {
        return new QueryTag(MDC.get(KEY));
    }

    public Scope enter() {
        String before = MDC.get(KEY);
        set(id);
        return () -> set(before);
    }

    /** The task, to be run under this tag by any thread. */
    public Runnable around(Runnable task) {
        return () -> {
            try (Scope _ = enter()) {
                task.run();
            }
        };
    }

    public <T> T call(Supplier<T> work) {
        try (Scope _ = enter()) {
            return work.get();
        }
    }

    /** The task, to be run by another thread for the statement that this one works for. */
    public static Runnable carry(Runnable task) {
        return current().around(task);
    }

    /** Runs each task for the statement of the thread that hands it in. */
    public static Executor carrying(Executor threads) {
        return task -> threads.execute(carry(task));
    }

    private static void set(@Nullable String id) {
        if (id == null) {
            MDC.remove(KEY);
        } else {
            MDC.put(KEY, id);
        }
    }
}
