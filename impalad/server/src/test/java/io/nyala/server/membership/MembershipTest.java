package io.nyala.server.membership;

import static org.assertj.core.api.Assertions.assertThat;

import io.nyala.daemon.rpc.Address;
import io.nyala.daemon.statestore.TopicUpdate;
import io.nyala.proto.ExecutorProto.Backend;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class MembershipTest {
    private static final Duration BLACKLISTING = Duration.ofSeconds(15);

    private final Backend self = backend(1, true);
    private final Backend other = backend(2, true);
    private Instant now = Instant.EPOCH;
    private final Membership membership = new Membership(self, BLACKLISTING, () -> now);

    @Test
    void followsTheTopicAndListsOnlyExecutors() {
        assertThat(membership.hasJoined()).isFalse();
        membership.apply(update(true, other, self, backend(3, false)));
        assertThat(membership.hasJoined()).isTrue();
        assertThat(membership.executors()).containsExactly(self, other);

        membership.apply(deletion(other));
        assertThat(membership.executors()).containsExactly(self);
    }

    @Test
    void anEmptyRestartedStatestoreRemovesOnlyThoseWhoNeverComeBack() {
        Backend dead = backend(3, true);
        membership.apply(update(true, self, other, dead));

        membership.apply(update(true));
        assertThat(membership.executors()).containsExactly(self, other, dead);

        membership.apply(update(false, self, other));
        now = now.plus(Membership.RECOVERY);
        assertThat(membership.executors()).containsExactly(self, other);
    }

    @Test
    void aThawedStatestoreThatDropsItsOldSessionsRemovesNobody() {
        membership.apply(update(true, self, other));
        membership.apply(update(true, self, other));

        membership.apply(deletion(other));
        assertThat(membership.executors()).containsExactly(self, other);
    }

    @Test
    void aBlacklistedExecutorComesBackInTime() {
        membership.apply(update(true, self, other));
        membership.blacklist(other);
        membership.blacklist(self);
        assertThat(membership.executors()).containsExactly(self);

        now = now.plus(BLACKLISTING);
        assertThat(membership.executors()).containsExactly(self, other);
    }

    @Test
    void theLastExecutorsAreTriedEvenIfBlacklisted() {
        Membership ofCoordinator = new Membership(backend(3, false), BLACKLISTING, () -> now);
        ofCoordinator.apply(update(true, self, other));
        ofCoordinator.blacklist(self);
        assertThat(ofCoordinator.executors()).containsExactly(other);
        ofCoordinator.blacklist(other);
        assertThat(ofCoordinator.executors()).containsExactly(self, other);
    }

    @Test
    void anImpaladThatShutsDownRunsItsOwnQueriesOnlyIfNoOtherCan() {
        membership.apply(update(true, self, other));
        membership.announceShutdown();
        assertThat(membership.executors()).containsExactly(other);
        membership.apply(deletion(other));
        assertThat(membership.executors()).containsExactly(self);
    }

    @Test
    void aRestartedExecutorIsUsedAtOnce() {
        membership.apply(update(true, self, other));
        membership.blacklist(other);

        Backend restarted = backend(other.getPort(), true);
        membership.apply(update(false, restarted));
        assertThat(membership.executors()).containsExactly(self, restarted);
    }

    private static Backend backend(int port, boolean isExecutor) {
        return Backends.describe(new Address("127.0.0.1", port), true, isExecutor);
    }

    private static TopicUpdate update(boolean snapshot, Backend... members) {
        return new TopicUpdate(
                snapshot,
                Stream.of(members).collect(Collectors.toMap(Backends::name, Backend::toByteString)),
                Set.of());
    }

    private static TopicUpdate deletion(Backend member) {
        return new TopicUpdate(false, Map.of(), Set.of(Backends.name(member)));
    }
}
