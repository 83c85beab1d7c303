package io.nyala.server.membership;

import com.google.protobuf.ByteString;
import com.google.protobuf.InvalidProtocolBufferException;
import io.nyala.daemon.statestore.StatestoreSubscriber;
import io.nyala.daemon.statestore.TopicUpdate;
import io.nyala.proto.ExecutorProto.Backend;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The executors that a coordinator may use. */
public final class Membership {
    private static final Logger log = LoggerFactory.getLogger(Membership.class);
    private static final String TOPIC = "membership";

    /** After an outage of the statestore, how long the others have to register again before they count as gone. */
    static final Duration RECOVERY = Duration.ofSeconds(10);

    private final Backend self;
    private final InstantSource clock;
    private final Duration blacklisting;
    private final Map<String, Backend> known = new TreeMap<>();
    /** Members that the statestore does not list, but may only have forgotten. */
    private final Set<String> unconfirmed = new HashSet<>();
    /** By incarnation, so that a restarted executor is used at once. */
    private final Map<String, Instant> blacklistedUntil = new HashMap<>();

    private Instant recoveryEnd = Instant.MIN;
    private boolean heardOfSelf;
    private boolean hadSnapshot;
    private @Nullable List<Backend> executors;
    private @Nullable StatestoreSubscriber statestore;

    /** @param blacklisting how long an executor that could not be reached is left out */
    public Membership(Backend self, Duration blacklisting, InstantSource clock) {
        this.blacklisting = blacklisting;
        this.self = self;
        this.clock = clock;
        known.put(Backends.name(self), self);
    }

    /** Announces this impalad to the cluster, and follows the others. */
    public void join(StatestoreSubscriber statestore) {
        synchronized (this) {
            this.statestore = statestore;
        }
        statestore.putTransient(TOPIC, Backends.name(self), self.toByteString());
        statestore.watch(TOPIC, this::apply);
    }

    /** Asks all coordinators, and this one too, to give this impalad no more queries. */
    public synchronized void announceShutdown() {
        Backend leaving = self.toBuilder().setIsShuttingDown(true).build();
        known.put(Backends.name(self), leaving);
        executors = null;
        if (statestore != null) {
            statestore.putTransient(TOPIC, Backends.name(self), leaving.toByteString());
        }
    }

    /** All that are known, whatever their roles and their health. */
    public synchronized List<Backend> members() {
        expire();
        return List.copyOf(known.values());
    }

    public Backend self() {
        return self;
    }

    /** Whether the statestore has ever listed this impalad, and so told of all that were there before it. */
    public synchronized boolean hasJoined() {
        return heardOfSelf;
    }

    /** The usable executors, in a stable order. It is the same list until something changes. */
    public synchronized List<Backend> executors() {
        expire();
        if (executors == null) {
            List<Backend> willing = known.values().stream()
                    .filter(member -> member.getIsExecutor() && !member.getIsShuttingDown())
                    .toList();
            List<Backend> trusted = willing.stream()
                    .filter(member -> !blacklistedUntil.containsKey(member.getIncarnation()))
                    .toList();
            // If all were out of reach, the fault may well have been here.
            executors = trusted.isEmpty() ? willing : trusted;
            if (willing.isEmpty() && self.getIsExecutor()) {
                // It is shutting down, but must still run the statements that it has accepted.
                executors = List.of(self);
            }
        }
        return executors;
    }

    /** Leaves out an executor that could not be reached, without waiting for the statestore to notice. */
    public synchronized void blacklist(Backend lost) {
        if (!lost.equals(self)) {
            log.warn("Leaving {} out of new queries", Backends.name(lost));
            blacklistedUntil.put(lost.getIncarnation(), clock.instant().plus(blacklisting));
            executors = null;
        }
    }

    public synchronized boolean isBlacklisted(Backend member) {
        expire();
        return blacklistedUntil.containsKey(member.getIncarnation());
    }

    public synchronized void apply(TopicUpdate update) {
        expire();
        if (update.snapshot()) {
            if (hadSnapshot) {
                recoveryEnd = clock.instant().plus(RECOVERY);
            }
            hadSnapshot = true;
            unconfirmed.addAll(known.keySet());
        }
        unconfirmed.addAll(update.deletedKeys());
        unconfirmed.removeAll(update.entries().keySet());
        unconfirmed.remove(Backends.name(self));
        update.entries().forEach(this::admit);
        executors = null;
        expire();
    }

    private void admit(String name, ByteString description) {
        if (name.equals(Backends.name(self))) {
            heardOfSelf = true;
            return;
        }
        try {
            Backend member = Backend.parseFrom(description);
            if (!member.equals(known.put(name, member))) {
                log.info(member.getIsShuttingDown() ? "{} is shutting down" : "{} has joined the cluster", name);
                blacklistedUntil.remove(member.getIncarnation());
            }
        } catch (InvalidProtocolBufferException e) {
            log.warn("Ignoring the unreadable member {}", name, e);
        }
    }

    private void expire() {
        Instant now = clock.instant();
        if (!unconfirmed.isEmpty() && !now.isBefore(recoveryEnd)) {
            log.info("Gone from the cluster: {}", unconfirmed);
            known.keySet().removeAll(unconfirmed);
            unconfirmed.clear();
            executors = null;
        }
        if (blacklistedUntil.values().removeIf(end -> !now.isBefore(end))) {
            executors = null;
        }
    }
}
