package io.nyala.sql;

import io.nyala.metadata.error.NyalaException;
import io.nyala.metadata.log.QueryTag;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.Executor;
import java.util.concurrent.Executors;
import java.util.function.Supplier;

/**
 * Runs recursive work on a thread whose stack holds the deepest statement that the parser accepts. Calls nest for free,
 * so one call around parsing and planning saves each step its own change of thread.
 */
public final class DeepStack {
    /** Address space only: a page takes memory once it is used. */
    private static final long STACK_BYTES = 128L << 20;

    private static final Executor THREADS = QueryTag.carrying(Executors.newCachedThreadPool(DeepThread::new));

    private DeepStack() {}

    public static <T> T call(Supplier<T> work) {
        if (Thread.currentThread() instanceof DeepThread) {
            return work.get();
        }
        try {
            return CompletableFuture.supplyAsync(work, THREADS).join();
        } catch (CompletionException failure) {
            throw NyalaException.from(failure);
        }
    }

    private static final class DeepThread extends Thread {
        DeepThread(Runnable task) {
            super(null, task, "planner", STACK_BYTES);
            setDaemon(true);
        }
    }
}
