package io.nyala.columns.memory;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import org.junit.jupiter.api.Test;

class MemoryTrackerTest {
    private final MemoryTracker process = MemoryTracker.root("the daemon", 10_000);
    private final MemoryTracker query = process.child("query 1", 4096);
    private final MemoryTracker join = query.child("a join");

    @Test
    void aRefusalNamesWhoAskedAndWhoseLimitItIsAndReservesNothing() {
        join.reserve(3072);

        assertThatThrownBy(() -> join.reserve(2048))
                .hasMessage(
                        "MEMORY_LIMIT_EXCEEDED: a join needs 2.00 KB more, but 3.00 KB is in use and the limit is 4.00 KB for query 1");
        assertThat(List.of(join.used(), query.used(), process.used())).containsOnly(3072L);
    }

    @Test
    void closingAQueryReleasesItsOperatorsOnce() {
        process.reserve(5);
        join.reserve(100);
        query.close();
        join.release(100);

        assertThat(process.used()).isEqualTo(5);
        assertThat(query.peak()).isEqualTo(100);
        assertThatThrownBy(() -> join.reserve(1)).hasMessageContaining("CANCELLED");
    }
}
