package io.nyala.exec.pipeline;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.nyala.functions.scalar.SystemFunctions;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;

class WorkerPoolTest {
    @Test
    void aSleepingWorkerDoesNotHoldUpOtherWork() {
        try (WorkerPool pool = new WorkerPool(1)) {
            CompletableFuture<String> other = new CompletableFuture<>();
            pool.execute(
                    () -> assertThatThrownBy(() -> SystemFunctions.sleep(Integer.MAX_VALUE))
                            .hasMessageContaining("CANCELLED"),
                    0);
            pool.execute(() -> other.complete("ran"), 0);
            assertThat(other).succeedsWithin(Duration.ofMinutes(1)).isEqualTo("ran");
        }
    }

    @Test
    void workThatHasHadLittleTimeGoesFirst() {
        try (WorkerPool pool = new WorkerPool(1)) {
            CompletableFuture<String> gate = new CompletableFuture<>();
            CompletableFuture<String> first = new CompletableFuture<>();
            pool.execute(gate::join, 0);
            pool.execute(() -> first.complete("long"), Long.MAX_VALUE);
            pool.execute(() -> first.complete("short"), 0);
            gate.complete("open");
            assertThat(first).succeedsWithin(Duration.ofMinutes(1)).isEqualTo("short");
        }
    }
}
