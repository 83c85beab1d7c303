package io.nyala.server.flight;

import io.grpc.Context;
import io.grpc.stub.ServerCallStreamObserver;
import io.nyala.server.arrow.RecordBatches;
import java.time.Duration;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import org.apache.arrow.flight.impl.Flight.FlightData;

/** Sends a statement's rows as fast as the client takes them, and then closes the statement. */
final class ResultStream {
    private static final int BATCH_ROWS = 16_384;

    /** So much may wait to be sent, so that the next batch is made meanwhile. */
    private static final int UNSENT_BYTES = 4 << 20;

    private static final Duration CHECK_INTERVAL = Duration.ofMillis(500);

    private final FlightStatement statement;
    private final ServerCallStreamObserver<FlightData> client;
    private final Semaphore news = new Semaphore(0);

    /** Only the thread on which gRPC has started the call may make one. */
    ResultStream(FlightStatement statement, ServerCallStreamObserver<FlightData> client) {
        this.statement = statement;
        this.client = client;
        client.setOnReadyThreshold(UNSENT_BYTES);
        client.setOnReadyHandler(news::release);
        client.setOnCancelHandler(news::release);
    }

    /** On a thread of its own, since gRPC says that it has room only between two calls of the service. */
    void start(Runnable atEnd) {
        Thread.ofVirtual().name("flight-rows").start(Context.current().wrap(() -> {
            try {
                Failures.answer(client, this::sendAll);
            } finally {
                atEnd.run();
            }
        }));
    }

    private void sendAll() throws InterruptedException {
        RecordBatches batches = new RecordBatches(
                statement.awaitSchema(),
                statement.timestamps(),
                (header, body) -> client.onNext(FlightData.newBuilder()
                        .setDataHeader(header)
                        .setDataBody(body)
                        .build()));
        for (boolean more = true; more; ) {
            more = statement.closingOnFailure(() -> sendNext(batches));
        }
        FlightCaller.current().warn(statement.execution().warnings());
        statement.held().close();
    }

    private boolean sendNext(RecordBatches batches) throws InterruptedException {
        awaitRoom();
        statement.checkStillWanted();
        return statement.execution().stream(BATCH_ROWS, statement::checkStillWanted, rows -> {
            if (rows.batch().size() > 0) {
                batches.write(rows.batch());
            }
            return rows.more();
        });
    }

    /** A client that takes nothing shows no sign of life, and so meets the limits on idle statements. */
    private void awaitRoom() throws InterruptedException {
        news.drainPermits();
        while (!client.isReady() && statement.execution().failure().isEmpty()) {
            FlightStatement.checkNotCancelled();
            var _ = news.tryAcquire(CHECK_INTERVAL.toMillis(), TimeUnit.MILLISECONDS);
        }
    }
}
