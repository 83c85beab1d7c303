package io.nyala.catalogd.pair;

import io.nyala.metadata.error.ErrorCode;
import io.nyala.metadata.error.NyalaException;
import java.time.Duration;

/**
 * One catalogd's term, as a fence before its changes. A look at the record of terms is trusted for a moment, and a new
 * holder waits longer than that before its first change. Any thread may call it.
 */
final class Tenure {
    private static final Duration TRUST = Duration.ofSeconds(1);

    /** With as much again for a request that has passed the fence to arrive. */
    static final Duration HANDOVER = TRUST.multipliedBy(2);

    private static final int MAX_LOOKS = 5;

    private final Terms terms;
    private final long term;
    private volatile long trustedUntil = System.nanoTime();
    private volatile boolean isOver;

    Tenure(Terms terms, long term) {
        this.terms = terms;
        this.term = term;
    }

    long term() {
        return term;
    }

    /** As far as is known without asking. */
    boolean isOver() {
        return isOver;
    }

    void end() {
        isOver = true;
    }

    /** Whether no other catalogd can have begun to make changes. Throws if the metastore cannot tell. */
    boolean holds() {
        for (int looks = 0; !isOver && System.nanoTime() - trustedUntil >= 0; looks++) {
            if (looks == MAX_LOOKS) {
                throw new NyalaException(
                        ErrorCode.METASTORE_TIMEOUT,
                        "the metastore takes over %d ms to say which catalogd is active".formatted(TRUST.toMillis()));
            }
            long askedAt = System.nanoTime();
            if (terms.latest() != term) {
                end();
            }
            trustedUntil = askedAt + TRUST.toNanos();
        }
        return !isOver;
    }
}
