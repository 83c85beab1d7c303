package io.nyala.statestored;

import static java.util.Objects.requireNonNull;

import io.grpc.Status;
import io.grpc.stub.ServerCallStreamObserver;
import io.grpc.stub.StreamObserver;
import io.nyala.proto.StatestoreProto.Heartbeat;
import io.nyala.proto.StatestoreProto.Registration;
import io.nyala.proto.StatestoreProto.StatestoreMessage;
import io.nyala.proto.StatestoreProto.SubscriberMessage;
import io.nyala.proto.StatestoreProto.TopicDelta;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** One subscriber's stream. A virtual thread of its own does all writing, so that nobody waits for this subscriber. */
final class SubscriberSession implements StreamObserver<SubscriberMessage>, Broker.Subscriber {
    private static final Logger log = LoggerFactory.getLogger(SubscriberSession.class);

    private final Broker broker;
    private final Heartbeat pace;
    private final ServerCallStreamObserver<StatestoreMessage> stream;
    private final Semaphore wakeUps = new Semaphore(0);
    private final AtomicBoolean heartbeatDue = new AtomicBoolean(true);
    private final AtomicInteger silentPeriods = new AtomicInteger();
    private final AtomicReference<@Nullable Status> ending = new AtomicReference<>();
    private final String peer = PeerAddress.current();
    private final Instant opened = Instant.now();
    private volatile long heardAt = System.nanoTime();
    private volatile @Nullable String id;

    SubscriberSession(Broker broker, Heartbeat pace, ServerCallStreamObserver<StatestoreMessage> stream) {
        this.broker = broker;
        this.pace = pace;
        this.stream = stream;
    }

    void start() {
        stream.setOnReadyHandler(this::wake);
        stream.setOnCancelHandler(this::onCompleted);
        Thread.ofVirtual().name("subscriber").start(this::writeUntilEnd);
    }

    boolean hasEnded() {
        return ending.get() != null;
    }

    /** Empty until it has registered. */
    Optional<SubscriberStatus> status() {
        // The period that has just begun is not missed yet.
        int missed = Math.max(0, silentPeriods.get() - 1);
        String end =
                Optional.ofNullable(ending.get()).map(Status::getDescription).orElse("");
        Duration silence = Duration.ofNanos(System.nanoTime() - heardAt);
        return Optional.ofNullable(id).map(known -> new SubscriberStatus(known, peer, opened, silence, missed, end));
    }

    /** Called once in each period. Returns whether the subscriber has just failed. */
    boolean beat() {
        if (silentPeriods.incrementAndGet() > pace.getMaxMissed()) {
            end(Status.DEADLINE_EXCEEDED.withDescription("it missed " + pace.getMaxMissed() + " heartbeats"));
            return true;
        }
        heartbeatDue.set(true);
        wake();
        return false;
    }

    @Override
    public void wake() {
        wakeUps.release();
    }

    @Override
    public void displace() {
        end(Status.ABORTED.withDescription("a newer session has the same subscriber id"));
    }

    @Override
    public void onNext(SubscriberMessage message) {
        silentPeriods.set(0);
        heardAt = System.nanoTime();
        if (message.hasRegistration() != (id == null)) {
            end(Status.FAILED_PRECONDITION.withDescription("a session must begin with its one registration"));
            return;
        }
        switch (message.getKindCase()) {
            case REGISTRATION -> register(message.getRegistration());
            case WATCH -> broker.watch(this, message.getWatch());
            case PUBLICATION -> broker.publish(this, message.getPublication());
            case HEARTBEAT, KIND_NOT_SET -> {}
        }
    }

    @Override
    public void onError(Throwable failure) {
        onCompleted();
    }

    @Override
    public void onCompleted() {
        end(Status.CANCELLED.withDescription("it closed the connection"));
    }

    private void register(Registration registration) {
        id = registration.getSubscriberId();
        log.info("{} has registered", id);
        broker.register(this, registration);
        if (hasEnded()) {
            broker.unregister(this);
        }
        wake();
    }

    private void end(Status status) {
        ending.compareAndSet(null, status);
        wake();
    }

    private void writeUntilEnd() {
        try {
            while (!hasEnded()) {
                wakeUps.acquireUninterruptibly();
                wakeUps.drainPermits();
                if (id != null && stream.isReady()) {
                    write();
                }
            }
        } finally {
            end(Status.INTERNAL.withDescription("the statestore could not write to it"));
            broker.unregister(this);
            Status status = requireNonNull(ending.get());
            log.info("{} is gone: {}", id, status.getDescription());
            stream.onError(status.asException());
        }
    }

    private void write() {
        if (heartbeatDue.getAndSet(false)) {
            stream.onNext(StatestoreMessage.newBuilder().setHeartbeat(pace).build());
        }
        for (TopicDelta delta : broker.takeNews(this)) {
            stream.onNext(StatestoreMessage.newBuilder().setDelta(delta).build());
        }
    }
}
