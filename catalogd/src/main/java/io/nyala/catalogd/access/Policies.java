package io.nyala.catalogd.access;

import static java.util.Objects.requireNonNullElseGet;

import io.nyala.catalogd.access.PolicyStore.Revision;
import io.nyala.metadata.access.Policy;
import io.nyala.metadata.access.PolicyCodec;
import io.nyala.metadata.access.PolicyIndex;
import io.nyala.metadata.error.ErrorCode;
import io.nyala.metadata.error.NyalaException;
import io.nyala.proto.AccessProto.PolicyChange;
import io.nyala.proto.AccessProto.PolicyPiece;
import io.nyala.proto.AccessProto.PolicyRequest;
import java.util.Optional;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** catalogd's copy of the policy, and the one way to change it. Any thread may call it. */
public final class Policies {
    private static final Logger log = LoggerFactory.getLogger(Policies.class);
    private static final int MAX_ATTEMPTS = 20;

    private record Copy(Revision revision, PolicyIndex index) {}

    private final PolicyStore store;
    private final Lock turn = new ReentrantLock();

    /** Null while the metastore may have a later one. */
    private volatile @Nullable Copy copy;

    private volatile Runnable announcer = () -> {};

    public Policies(PolicyStore store) {
        this.store = store;
    }

    /** It is run after each change, and whenever there may have been one. */
    public void announceThrough(Runnable announce) {
        announcer = announce;
    }

    public PolicyIndex current() {
        return copy().index();
    }

    private Copy copy() {
        Copy held = copy;
        return held != null ? held : inTurn(() -> requireNonNullElseGet(copy, this::read));
    }

    public PolicyPiece answer(PolicyRequest request) {
        Revision revision = copy().revision();
        PolicyPiece.Builder answer = PolicyPiece.newBuilder().setTag(revision.id());
        if (!revision.id().equals(request.getTag())) {
            answer.setPolicy(PolicyCodec.encode(revision.policy()));
        }
        return answer.build();
    }

    /** For a catalogd that takes over from another. */
    public void forget() {
        var _ = inTurn(() -> {
            copy = null;
            return true;
        });
    }

    /** Looks for what the catalogd of another cluster has written. An outage leaves the copy in use. */
    public void poll() {
        try {
            var _ = inTurn(this::read);
        } catch (RuntimeException e) {
            log.warn("Cannot read the policy of authorisation: {}", e.getMessage());
        }
    }

    /** Returns false if there was nothing to do. */
    public boolean execute(PolicyChange change) {
        Policy subject = PolicyCodec.decode(change.getSubject());
        return change(policy -> switch (change.getKind()) {
            case REFRESH -> policy;
            case CREATE_ROLE -> policy.createRole(change.getSubject().getRoles(0));
            case DROP_ROLE -> policy.dropRole(change.getSubject().getRoles(0));
            case GRANT -> policy.grant(subject);
            case REVOKE -> policy.revoke(subject);
            case UNRECOGNIZED ->
                throw new NyalaException(ErrorCode.NOT_SUPPORTED, "this catalogd does not know the statement");
        });
    }

    /** The edit is given the metastore's latest policy, and again if another writer was quicker. */
    public boolean change(UnaryOperator<Policy> edit) {
        return inTurn(() -> {
            for (int attempt = 0; attempt < MAX_ATTEMPTS; attempt++) {
                Revision base = read().revision();
                Policy edited = edit.apply(base.policy());
                if (edited.equals(base.policy())) {
                    return false;
                } else if (write(base, edited)) {
                    return true;
                }
            }
            throw new NyalaException(ErrorCode.WRITE_CONFLICT, "another catalogd changes the policy without pause");
        });
    }

    private boolean write(Revision base, Policy policy) {
        Optional<Revision> written = Optional.empty();
        try {
            written = store.write(base, policy);
            return written.isPresent();
        } finally {
            // A call that failed may still have taken effect.
            copy = written.map(Policies::copyOf).orElse(null);
            announcer.run();
        }
    }

    private Copy read() {
        Copy before = copy;
        Revision latest;
        try {
            latest = store.read(before == null ? Revision.NONE : before.revision());
        } catch (NyalaException e) {
            if (before != null && e.code() == ErrorCode.INVALID_METADATA) {
                copy = null;
                announcer.run();
            }
            throw e;
        }
        if (before != null && before.revision().id().equals(latest.id())) {
            return before;
        }
        Copy now = copyOf(latest);
        copy = now;
        if (before != null) {
            announcer.run();
        }
        return now;
    }

    private static Copy copyOf(Revision revision) {
        return new Copy(revision, new PolicyIndex(revision.policy()));
    }

    private <T> T inTurn(Supplier<T> step) {
        turn.lock();
        try {
            return step.get();
        } finally {
            turn.unlock();
        }
    }
}
