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
            pool.execute(() -> assertThatThrownBy(() -> SystemFunctions.sleep(Integer.MAX_VALUE))
                    .hasMessageContaining("CANCELLED"));
            pool.execute(() -> other.complete("ran"));
            assertThat(other).succeedsWithin(Duration.ofMinutes(1)).isEqualTo("ran");
        }
    }
}
