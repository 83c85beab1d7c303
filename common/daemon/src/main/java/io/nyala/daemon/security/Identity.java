package io.nyala.daemon.security;

import org.jspecify.annotations.Nullable;

/**
 * Who is behind a connection or a request.
 *
 * @param user in whose name things are done
 * @param connectedUser who has logged in, which is someone else only for a proxy user
 * @param address the client's, with its port
 */
public record Identity(String user, String connectedUser, Mechanism mechanism, String address) {
    /** The user of a client that has given no name, where none is needed. */
    public static final String ANONYMOUS = "anonymous";

    public enum Mechanism {
        NONE,
        LDAP,
        KERBEROS
    }

    public static Identity of(String user, Mechanism mechanism, String address) {
        return new Identity(user, user, mechanism, address);
    }

    /** Takes a client at its word, if nothing has been checked and it has given no name before. Otherwise this. */
    public Identity claiming(@Nullable String name) {
        boolean isNameless = mechanism == Mechanism.NONE && connectedUser.equals(ANONYMOUS) && user.equals(ANONYMOUS);
        return isNameless && name != null && !name.isEmpty() ? of(name, mechanism, address) : this;
    }
}
