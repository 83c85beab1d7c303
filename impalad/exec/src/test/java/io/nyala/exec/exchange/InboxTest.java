package io.nyala.exec.exchange;

import static org.assertj.core.api.Assertions.assertThat;

import io.nyala.columns.Batch;
import io.nyala.columns.LongVector;
import io.nyala.columns.Vector;
import io.nyala.columns.memory.MemoryTracker;
import io.nyala.exec.pipeline.Poll;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;

class InboxTest {
    private static final Batch BIG = new Batch(new Vector[] {new LongVector(new long[1 << 19], null, 1)}, 1);

    private final MemoryTracker memory = MemoryTracker.root("the test", MemoryTracker.UNLIMITED);
    private final Inbox inbox = new Inbox(2, memory);

    @Test
    void holdsSendersBackUntilItIsRead() {
        inbox.send(BIG);
        CompletableFuture<?> ready = inbox.ready();
        assertThat(ready).isNotDone();

        assertThat(inbox.poll()).isInstanceOf(Poll.Rows.class);
        assertThat(ready).isDone();
        assertThat(memory.used()).isZero();
    }

    @Test
    void finishesWithItsLastSender() {
        inbox.finish();
        CompletableFuture<?> arrival = ((Poll.Blocked) inbox.poll()).until();
        inbox.finish();

        assertThat(arrival).isDone();
        assertThat(inbox.poll()).isEqualTo(Poll.FINISHED);
    }

    @Test
    void closingReleasesSendersAndMemory() {
        inbox.send(BIG);
        CompletableFuture<?> ready = inbox.ready();
        inbox.close();
        inbox.send(BIG);

        assertThat(ready).isDone();
        assertThat(memory.used()).isZero();
    }
}
