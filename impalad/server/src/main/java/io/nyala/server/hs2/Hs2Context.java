package io.nyala.server.hs2;

import io.nyala.columns.memory.MemoryTracker;
import io.nyala.daemon.rpc.Address;
import io.nyala.daemon.security.PortSecurity;
import io.nyala.server.client.Sessions;
import io.nyala.server.statement.Statements;

/**
 * What the calls on both ports are served from.
 *
 * @param webAddress that of this daemon's pages, which clients link to
 */
public record Hs2Context(
        Sessions sessions,
        Statements statements,
        PortSecurity security,
        MemoryTracker memory,
        int maxCachedRows,
        Address webAddress,
        boolean webIsEncrypted) {
    String webUrl() {
        return (webIsEncrypted ? "https://" : "http://") + webAddress;
    }
}
