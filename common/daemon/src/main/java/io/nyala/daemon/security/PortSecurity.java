package io.nyala.daemon.security;

import io.nyala.daemon.flag.Flags;
import io.nyala.daemon.tls.Tls;
import java.util.Optional;

/** What guards a port for clients or browsers. */
public record PortSecurity(Optional<Tls> tls, Authenticator authenticator) {
    /** No encryption, and everyone is taken at their word. */
    public static PortSecurity none() {
        return new Security(Flags.parse(SecurityFlags.ALL), "localhost", "none").clients();
    }
}
