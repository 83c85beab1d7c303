package io.nyala.exec.pipeline;

import io.nyala.functions.call.SharedThread;
import java.time.Duration;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;

/** The threads that run all queries' drivers, in turns. */
public final class WorkerPool implements AutoCloseable {
    // Compiling and evaluating an expression recurses as deep as it nests.
    private static final long STACK_BYTES = 16 << 20;

    private static final int MAX_STAND_INS = 256;

    private final int threads;
    private final ThreadPoolExecutor executor;
    private final AtomicInteger started = new AtomicInteger();
    private int sleepers;

    public WorkerPool(int threads) {
        this.threads = threads;
        executor =
                new ThreadPoolExecutor(threads, threads, 0, TimeUnit.SECONDS, new LinkedBlockingQueue<>(), Worker::new);
    }

    private final class Worker extends Thread implements SharedThread {
        Worker(Runnable work) {
            super(null, work, "worker-" + started.getAndIncrement(), STACK_BYTES);
            setDaemon(true);
        }

        @Override
        public void sleepAside(Duration time) throws InterruptedException {
            countSleepers(1);
            try {
                Thread.sleep(time);
            } finally {
                countSleepers(-1);
            }
        }
    }

    /** Keeps a stand-in for each sleeping worker. The core size may never exceed the maximum. */
    private synchronized void countSleepers(int change) {
        sleepers += change;
        int size = threads + Math.min(sleepers, MAX_STAND_INS);
        executor.setMaximumPoolSize(Math.max(size, executor.getCorePoolSize()));
        executor.setCorePoolSize(size);
        executor.setMaximumPoolSize(size);
    }

    public int threads() {
        return threads;
    }

    void execute(Runnable slice) {
        executor.execute(slice);
    }

    @Override
    public void close() {
        executor.shutdownNow();
    }
}
