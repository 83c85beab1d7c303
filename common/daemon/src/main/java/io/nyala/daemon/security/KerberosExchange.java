package io.nyala.daemon.security;

import java.util.Optional;
import javax.security.sasl.Sasl;
import javax.security.sasl.SaslServer;

/** One client's way through SASL's GSSAPI (RFC 4752). */
public final class KerberosExchange {
    private final SaslServer server;
    private final Authenticator authenticator;
    private final String address;

    KerberosExchange(SaslServer server, Authenticator authenticator, String address) {
        this.server = server;
        this.authenticator = authenticator;
        this.address = address;
    }

    /** Takes the client's next message, and gives the next challenge. */
    public byte[] answer(byte[] response) throws AuthenticationException {
        try {
            return authenticator.kerberos().step(server, response);
        } catch (AuthenticationException e) {
            throw authenticator.report("", address, e);
        }
    }

    public boolean isComplete() {
        return server.isComplete();
    }

    /** Once complete. */
    public Identity identity() throws AuthenticationException {
        return authenticator.admit(server.getAuthorizationID(), address);
    }

    /** What wraps all later messages, if the two sides have agreed on integrity or privacy. */
    public Optional<SaslServer> protection() {
        return "auth".equals(server.getNegotiatedProperty(Sasl.QOP)) ? Optional.empty() : Optional.of(server);
    }
}
