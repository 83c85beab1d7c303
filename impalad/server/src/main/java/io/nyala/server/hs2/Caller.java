package io.nyala.server.hs2;

import io.nyala.daemon.security.Identity;
import io.nyala.server.client.ClientSession;
import io.nyala.server.client.Protocol;
import java.util.Optional;

/** Where a call has come from: a binary connection, or one HTTP request. */
interface Caller {
    Protocol protocol();

    /** Who has logged in. */
    Identity identity();

    /** The user whom the transport asks to act for. Nobody has checked that it may. */
    Optional<String> doAs();

    /** Whether the client has gone while its call was being served. */
    boolean isDropped();

    /** Is told of each session that a call opens or names. */
    void uses(ClientSession session);
}
