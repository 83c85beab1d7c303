package io.nyala.daemon.security.ldap;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import javax.naming.Context;
import javax.naming.InvalidNameException;
import javax.naming.NameNotFoundException;
import javax.naming.NamingEnumeration;
import javax.naming.NamingException;
import javax.naming.PartialResultException;
import javax.naming.directory.SearchControls;
import javax.naming.directory.SearchResult;
import javax.naming.ldap.LdapContext;
import javax.naming.ldap.LdapName;
import javax.naming.ldap.StartTlsRequest;
import javax.naming.ldap.StartTlsResponse;
import javax.net.ssl.SSLSocketFactory;

/** One connection to an LDAP server. */
record LdapSession(LdapContext context) implements AutoCloseable {
    /** It checks that the certificate names the server's host. */
    void startTls(SSLSocketFactory sockets) throws NamingException, IOException {
        ((StartTlsResponse) context.extendedOperation(new StartTlsRequest())).negotiate(sockets);
    }

    /** False if the server refuses the name or the password. */
    boolean bind(String dn, String password) throws NamingException {
        // A server takes an empty password for an anonymous bind, and reports success.
        if (dn.isEmpty() || password.isEmpty()) {
            return false;
        }
        context.addToEnvironment(Context.SECURITY_AUTHENTICATION, "simple");
        context.addToEnvironment(Context.SECURITY_PRINCIPAL, dn);
        context.addToEnvironment(Context.SECURITY_CREDENTIALS, password.getBytes(UTF_8));
        try {
            context.reconnect(null);
            return true;
        } catch (javax.naming.AuthenticationException | InvalidNameException | NameNotFoundException _) {
            return false;
        }
    }

    // No attribute is asked for and no object is built, so the server has nothing deserialised here.
    @SuppressWarnings("BanJNDI")
    List<LdapName> search(LdapName base, String filter, int limit) throws NamingException {
        SearchControls namesOnly =
                new SearchControls(SearchControls.SUBTREE_SCOPE, limit, 0, new String[0], false, false);
        List<LdapName> found = new ArrayList<>();
        try {
            NamingEnumeration<SearchResult> results = context.search(base, filter, namesOnly);
            while ((limit == 0 || found.size() < limit) && results.hasMore()) {
                found.add(new LdapName(results.next().getNameInNamespace()));
            }
        } catch (PartialResultException | NameNotFoundException _) {
            // Referrals are not followed, and a base that does not exist has no entries.
        }
        return found;
    }

    @Override
    public void close() throws NamingException {
        context.close();
    }
}
