package io.nyala.server.exchange;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.nyala.columns.Batch;
import io.nyala.columns.Vector;
import io.nyala.columns.memory.MemoryAccount;
import io.nyala.columns.memory.MemoryTracker;
import io.nyala.daemon.rpc.Address;
import io.nyala.daemon.rpc.Channels;
import io.nyala.daemon.rpc.RpcServer;
import io.nyala.exec.exchange.Inbox;
import io.nyala.exec.pipeline.Poll;
import io.nyala.proto.ExecutorProto.TransmitHeader;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(60)
class ExchangeTest {
    private static final int SENDER = 3;
    private static final Batch BATCH = new Batch(new Vector[0], 5);

    private final ExchangeService service = new ExchangeService();
    private final Channels channels = new Channels();
    private final List<Object> failures = new CopyOnWriteArrayList<>();
    private RpcServer server;

    @BeforeEach
    void start() throws IOException {
        server = new RpcServer(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), List.of(service));
    }

    @AfterEach
    void stop() {
        channels.close();
        server.close();
    }

    @Test
    void rowsThatComeBeforeTheirReceiverWaitForIt() {
        RemoteSink withRows = open();
        withRows.send(BATCH);
        withRows.finish();
        open().finish();
        await().until(() -> service.queryCount() == 1);

        Inbox inbox = register(2, MemoryAccount.UNCOUNTED);

        assertThat(next(inbox))
                .isInstanceOfSatisfying(
                        Poll.Rows.class, rows -> assertThat(rows.batch().size()).isEqualTo(5));
        assertThat(next(inbox)).isEqualTo(Poll.FINISHED);
        assertThat(failures).isEmpty();
    }

    @Test
    void aStreamWhoseReceiverNeverStartsIsForgottenWithItsSender() {
        RemoteSink sink = open();
        await().until(() -> service.queryCount() == 1);

        sink.abort();

        await().until(() -> service.queryCount() == 0);
    }

    @Test
    void aReceiverThatWantsNoMoreStopsItsSenderWithoutAFailure() {
        RemoteSink sink = open();
        register(1, MemoryAccount.UNCOUNTED).close();

        await().until(sink::isClosed);
        assertThat(sink.ready()).isCompleted();
        assertThat(failures).isEmpty();
    }

    @Test
    void aBatchThatDoesNotFitFailsTheQueryAndIsNeverTakenForTheEnd() {
        Inbox inbox = register(1, MemoryTracker.root("the query", 1));
        RemoteSink sink = open();
        sink.send(BATCH);
        sink.finish();

        await().until(sink::isClosed);
        assertThat(failures).singleElement().asString().contains("MEMORY_LIMIT_EXCEEDED");
        assertThat(inbox.poll()).isInstanceOf(Poll.Blocked.class);
    }

    private RemoteSink open() {
        TransmitHeader header = TransmitHeader.newBuilder()
                .setExecutionId("q")
                .setSourceFragment(SENDER)
                .build();
        return RemoteSink.open(
                channels.to(new Address("127.0.0.1", server.port())), header, new BatchEncoder(), failures::add);
    }

    private Inbox register(int senders, MemoryAccount memory) {
        Inbox inbox = new Inbox(senders, memory);
        service.register("q", new ExchangeService.Destination(Map.of(SENDER, inbox), failures::add));
        return inbox;
    }

    private static Poll next(Inbox inbox) {
        return await().until(inbox::poll, poll -> !(poll instanceof Poll.Blocked));
    }
}
