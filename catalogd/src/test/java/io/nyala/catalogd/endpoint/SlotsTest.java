package io.nyala.catalogd.endpoint;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.concurrent.Semaphore;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

class SlotsTest {
    @Test
    @Timeout(value = 60, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
    void aReadIsAnsweredWhileChangesAreHeldUp() throws InterruptedException {
        Slots slots = new Slots();
        Reply reply = Reply.of(_ -> {});
        Semaphore started = new Semaphore(0);
        Semaphore turns = new Semaphore(0);
        int changes = 2 * Slots.OF_EACH_KIND;
        for (int i = 0; i < changes; i++) {
            Thread.startVirtualThread(() -> slots.run("alter_table", () -> {
                started.release();
                turns.acquireUninterruptibly();
                return reply;
            }));
        }
        started.acquire(Slots.OF_EACH_KIND);

        assertThat(slots.run("get_table", () -> reply)).isSameAs(reply);
        assertThat(started.availablePermits()).isZero();
        turns.release(changes);
    }
}
