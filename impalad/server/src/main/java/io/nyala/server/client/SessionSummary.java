package io.nyala.server.client;

import io.nyala.daemon.security.Identity;
import java.time.Instant;

/**
 * A session at one moment, without its secret.
 *
 * @param client what the client calls itself, or nothing
 * @param statements all that it has started
 * @param connections the binary ones that have used it and are open
 * @param expired whether it has been idle for too long, and waits only to tell its client so
 */
public record SessionSummary(
        String id,
        Protocol protocol,
        Identity identity,
        String database,
        String client,
        Instant opened,
        Instant lastUsed,
        int openStatements,
        long statements,
        int connections,
        boolean expired) {}
