package io.nyala.exec.pipeline;

import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;

/** The threads that run all queries' drivers, in turns. */
public final class WorkerPool implements AutoCloseable {
    // Compiling and evaluating an expression recurses as deep as it nests.
    private static final long STACK_BYTES = 16 << 20;

    private final int threads;
    private final ExecutorService executor;

    public WorkerPool(int threads) {
        this.threads = threads;
        executor = Executors.newFixedThreadPool(
                threads,
                Thread.ofPlatform()
                        .name("worker-", 0)
                        .daemon()
                        .stackSize(STACK_BYTES)
                        .factory());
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
