package io.nyala.server.audit;

import io.nyala.daemon.security.Refusal;
import io.nyala.metadata.error.NyalaException;
import java.time.InstantSource;
import java.util.function.Consumer;

/**
 * Puts failed logins into the audit log, up to a number in each minute. Any stranger can cause them, and must not be able
 * to fill the disk, which would stop the daemon, or to have older files rotated away.
 */
public final class RefusedLogins implements Consumer<Refusal> {
    static final int MAX_IN_A_MINUTE = 300;
    private static final int MAX_CHARS = 512;
    private static final String TYPE = "LOGIN";

    private final AuditLog audit;
    private final InstantSource clock;
    private long minute;
    private long count;

    public RefusedLogins(AuditLog audit, InstantSource clock) {
        this.audit = audit;
        this.clock = clock;
    }

    @Override
    public void accept(Refusal refusal) {
        long number = next();
        try {
            if (number <= MAX_IN_A_MINUTE) {
                audit.record(AuditEvent.refusal(
                        TYPE,
                        cut(refusal.user()),
                        cut(refusal.connectedUser()),
                        refusal.address(),
                        cut(refusal.reason())));
            } else if (number == MAX_IN_A_MINUTE + 1) {
                audit.record(AuditEvent.refusal(
                        TYPE, "", "", "", "the other failed logins of this minute are only counted"));
            }
        } catch (NyalaException _) {
            // The audit log has told of it, and the client is refused either way.
        }
    }

    private synchronized long next() {
        long now = clock.instant().getEpochSecond() / 60;
        count = now == minute ? count + 1 : 1;
        minute = now;
        return count;
    }

    private static String cut(String text) {
        return text.substring(0, Math.min(text.length(), MAX_CHARS));
    }
}
