package io.nyala.daemon.security;

import io.nyala.daemon.security.kerberos.KerberosService;
import java.util.Optional;
import java.util.function.Function;

/** Finds out who the clients of a port are. Any thread may call it, and it may block. It reports every refusal. */
public final class Authenticator {
    private final Mechanisms mechanisms;
    private final Users users;
    private final Cookies cookies;

    Authenticator(Mechanisms mechanisms, Users users, Cookies cookies) {
        this.mechanisms = mechanisms;
        this.users = users;
        this.cookies = cookies;
    }

    /** If not, everyone is taken at their word, with the mechanism NONE. */
    public boolean isRequired() {
        return mechanisms.areAny();
    }

    /** For a client that has shown nothing. */
    public Identity withoutCredentials(String address) throws AuthenticationException {
        if (isRequired()) {
            throw users.report("", "", address, new AuthenticationException(demand()));
        }
        return Identity.of(Identity.ANONYMOUS, Identity.Mechanism.NONE, address);
    }

    String demand() {
        return "authentication is required: " + mechanisms.advice();
    }

    public Identity checkPassword(String user, String password, String address) throws AuthenticationException {
        if (!isRequired()) {
            return withoutCredentials(address).claiming(user);
        }
        try {
            if (!mechanisms.offerPasswords()) {
                throw new AuthenticationException(demand());
            }
            Users.checkName(user);
            return Identity.of(mechanisms.ldap().orElseThrow().logIn(user, password), Identity.Mechanism.LDAP, address);
        } catch (AuthenticationException e) {
            throw users.report(user, user, address, e);
        }
    }

    /** Starts the server's side of SASL's GSSAPI. */
    public KerberosExchange beginKerberos(String address) throws AuthenticationException {
        try {
            return new KerberosExchange(kerberos().newSaslServer(), this, address);
        } catch (AuthenticationException e) {
            throw report("", address, e);
        }
    }

    KerberosService kerberos() throws AuthenticationException {
        return mechanisms
                .kerberos()
                .orElseThrow(() -> new AuthenticationException("this port does not take Kerberos tickets"));
    }

    /** For a principal that has proved itself. */
    Identity admit(String principal, String address) throws AuthenticationException {
        try {
            String user = users.userOf(principal, kerberos().realm());
            if (mechanisms.ldap().isPresent()) {
                mechanisms.ldap().get().checkKerberosUser(user);
            }
            return Identity.of(user, Identity.Mechanism.KERBEROS, address);
        } catch (AuthenticationException e) {
            throw report(principal, address, e);
        }
    }

    AuthenticationException report(String user, String address, AuthenticationException refusal) {
        return users.report(user, user, address, refusal);
    }

    /**
     * Checks a cookie, or the header {@code authorization} with Basic, Negotiate, or Bearer and a {@link #token}.
     *
     * @param headers gives a header by its name in lower case
     */
    public HeaderCheck checkHeaders(Function<String, Optional<String>> headers, String address) {
        return new HeaderCredentials(this, mechanisms, cookies, address)
                .check(
                        headers.apply("authorization").orElse(""),
                        headers.apply("cookie").orElse(""));
    }

    /** Stands for the connected user's login as a Bearer token, until it expires or the daemon restarts. */
    public Optional<String> token(Identity identity) {
        return cookies.tokens().issue(identity);
    }

    /** The identity of a proxy user at work for {@code doAs}. If that is empty, of the connected user alone. */
    public Identity actingAs(Identity identity, String doAs) throws AuthenticationException {
        String proxy = identity.connectedUser();
        if (doAs.isEmpty() || doAs.equals(proxy)) {
            return Identity.of(proxy, identity.mechanism(), identity.address());
        }
        try {
            Users.checkName(doAs);
            if (!users.mayActAs(proxy, doAs)) {
                throw new AuthenticationException(
                        "User '%s' is not authorized to delegate to '%s'".formatted(proxy, doAs));
            }
            if (mechanisms.ldap().isPresent() && identity.mechanism() == Identity.Mechanism.LDAP) {
                mechanisms.ldap().get().checkFilters(doAs);
            } else if (mechanisms.ldap().isPresent()) {
                mechanisms.ldap().get().checkKerberosUser(doAs);
            }
            return new Identity(doAs, proxy, identity.mechanism(), identity.address());
        } catch (AuthenticationException e) {
            throw users.report(doAs, proxy, identity.address(), e);
        }
    }

    public boolean isAdministrator(Identity identity) {
        return users.isAdministrator(identity);
    }

    /** The same for all ports of a daemon. */
    public Users users() {
        return users;
    }
}
