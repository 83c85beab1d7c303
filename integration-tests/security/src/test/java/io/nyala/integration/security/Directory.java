package io.nyala.integration.security;

import com.unboundid.ldap.listener.InMemoryDirectoryServer;
import com.unboundid.ldap.listener.InMemoryDirectoryServerConfig;
import com.unboundid.ldap.listener.InMemoryListenerConfig;
import com.unboundid.ldap.listener.interceptor.InMemoryInterceptedSimpleBindRequest;
import com.unboundid.ldap.listener.interceptor.InMemoryOperationInterceptor;
import com.unboundid.ldap.sdk.Attribute;
import com.unboundid.ldap.sdk.LDAPException;
import com.unboundid.ldap.sdk.OperationType;
import java.io.IOException;
import java.net.InetAddress;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Stream;
import javax.naming.ldap.Rdn;
import javax.net.ssl.SSLContext;

/** UnboundID's LDAP server on loopback, with a port for ldaps and one for StartTLS. It lets no stranger search. */
public final class Directory {
    static final String BASE = "dc=nyala,dc=test";
    static final String PEOPLE = "ou=people," + BASE;
    static final String GROUPS = "ou=groups," + BASE;
    static final String SEARCHER = "cn=searcher";

    /** The members of the group {@code staff}. The last one's name needs escaping everywhere. */
    static final List<String> STAFF = List.of("admin", "alice", "bob", "carol", "dave", "hue", "o'neil, (j*)\\é{1}");

    /** Has a password, and is in no group. */
    static final String OUTSIDER = "mallory";

    private final InMemoryDirectoryServer server;
    private final List<String> binds = new CopyOnWriteArrayList<>();

    Directory(SSLContext tls) throws IOException {
        InetAddress loopback = InetAddress.getLoopbackAddress();
        try {
            InMemoryDirectoryServerConfig config = new InMemoryDirectoryServerConfig(BASE);
            config.setSchema(null);
            config.addAdditionalBindCredentials(SEARCHER, passwordOf("searcher"));
            config.setAuthenticationRequiredOperationTypes(OperationType.SEARCH);
            config.setListenerConfigs(
                    InMemoryListenerConfig.createLDAPConfig("ldap", loopback, 0, tls.getSocketFactory()),
                    InMemoryListenerConfig.createLDAPSConfig("ldaps", loopback, 0, tls.getServerSocketFactory(), null));
            config.addInMemoryOperationInterceptor(new InMemoryOperationInterceptor() {
                @Override
                public void processSimpleBindRequest(InMemoryInterceptedSimpleBindRequest request) {
                    binds.add(request.getRequest().getBindDN());
                }
            });
            server = new InMemoryDirectoryServer(config);
            populate();
            server.startListening();
        } catch (LDAPException e) {
            throw new IOException(e);
        }
    }

    private void populate() throws LDAPException {
        for (String dn : List.of(BASE, PEOPLE, GROUPS)) {
            server.add(dn, new Attribute("objectClass", "top"));
        }
        for (String user : Stream.concat(STAFF.stream(), Stream.of(OUTSIDER)).toList()) {
            server.add(
                    dnOf(user),
                    new Attribute("objectClass", "person"),
                    new Attribute("uid", user),
                    new Attribute("userPassword", passwordOf(user)));
        }
        server.add(
                "cn=staff," + GROUPS,
                new Attribute("objectClass", "groupOfNames"),
                new Attribute("member", STAFF.stream().map(Directory::dnOf).toList()));
    }

    private static String dnOf(String user) {
        return "uid=" + Rdn.escapeValue(user) + "," + PEOPLE;
    }

    public static String passwordOf(String user) {
        return "password-of-" + user;
    }

    /** @param scheme {@code ldap} or {@code ldaps} */
    String uri(String scheme) {
        return scheme + "://localhost:" + server.getListenPort(scheme);
    }

    /** The DNs of all attempts to bind so far. */
    List<String> binds() {
        return List.copyOf(binds);
    }
}
