package io.nyala.daemon.security;

import io.nyala.daemon.security.kerberos.KerberosService;
import io.nyala.daemon.security.ldap.LdapUsers;
import java.util.Optional;

/**
 * The ways to log in to a port.
 *
 * @param takesPasswords false if they would come in clear against the flags, or if LDAP is there only for its filters
 */
record Mechanisms(Optional<LdapUsers> ldap, boolean takesPasswords, Optional<KerberosService> kerberos) {
    boolean areAny() {
        return ldap.isPresent() || kerberos.isPresent();
    }

    boolean offerPasswords() {
        return ldap.isPresent() && takesPasswords;
    }

    /** What a client is told to do. */
    String advice() {
        if (offerPasswords()) {
            return "log in with a user name and a password" + (kerberos.isPresent() ? ", or with Kerberos" : "");
        }
        return kerberos.isPresent()
                ? "log in with Kerberos"
                : "passwords are not taken without HTTPS, which needs --webserver_certificate_file";
    }
}
