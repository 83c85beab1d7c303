package io.nyala.shell.client;

import java.util.Base64;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletionException;
import javax.security.auth.Subject;
import javax.security.auth.login.AppConfigurationEntry;
import javax.security.auth.login.Configuration;
import javax.security.auth.login.LoginContext;
import javax.security.auth.login.LoginException;
import javax.security.sasl.Sasl;
import org.apache.thrift.transport.TSaslClientTransport;
import org.apache.thrift.transport.TTransport;
import org.ietf.jgss.GSSContext;
import org.ietf.jgss.GSSManager;
import org.ietf.jgss.GSSName;
import org.ietf.jgss.Oid;

/**
 * The ticket that kinit has left. It is read for each connection, so a shell that has outlived it needs no restart.
 *
 * @param host that of the server's principal, if it is not the one that is dialled
 * @param cache as in KRB5CCNAME
 */
public record Kerberos(String user, String service, Optional<String> host, Optional<String> cache)
        implements Credentials {
    private static final String SPNEGO = "1.3.6.1.5.5.2";
    private static final String FILE_CACHE = "FILE:";

    public boolean hasTicket() {
        try {
            logIn();
            return true;
        } catch (Denial _) {
            return false;
        }
    }

    /** Authenticates a binary connection. The transport that is returned encrypts, if the server offers that. */
    TTransport negotiate(TTransport socket, Endpoint endpoint) throws Denial {
        Map<String, String> properties = Map.of(Sasl.QOP, "auth-conf,auth-int,auth", Sasl.SERVER_AUTH, "true");
        return withTicket(endpoint, () -> {
            TTransport sasl =
                    new TSaslClientTransport("GSSAPI", null, service, hostOf(endpoint), properties, null, socket);
            sasl.open();
            return sasl;
        });
    }

    /** The value of an Authorization header, which is good for one request. */
    String authorization(Endpoint endpoint) throws Denial {
        return withTicket(endpoint, () -> {
            GSSManager manager = GSSManager.getInstance();
            GSSName server = manager.createName(service + "@" + hostOf(endpoint), GSSName.NT_HOSTBASED_SERVICE);
            GSSContext context = manager.createContext(server, new Oid(SPNEGO), null, GSSContext.DEFAULT_LIFETIME);
            try {
                return "Negotiate " + Base64.getEncoder().encodeToString(context.initSecContext(new byte[0], 0, 0));
            } finally {
                context.dispose();
            }
        });
    }

    private String hostOf(Endpoint endpoint) {
        return host.orElse(endpoint.bareHost());
    }

    private <T> T withTicket(Endpoint endpoint, Callable<T> action) throws Denial {
        try {
            return Subject.callAs(logIn(), action);
        } catch (CompletionException e) {
            throw new Denial(
                    "Kerberos authentication with %s/%s failed: %s"
                            .formatted(service, hostOf(endpoint), Connection.reason(e)),
                    e);
        }
    }

    private Subject logIn() throws Denial {
        Map<String, String> settings = new HashMap<>(Map.of("useTicketCache", "true", "doNotPrompt", "true"));
        if (cache.isPresent()) {
            settings.put("ticketCache", fileOf(cache.get()));
        }
        Configuration configuration = new Configuration() {
            @Override
            public AppConfigurationEntry[] getAppConfigurationEntry(String name) {
                return new AppConfigurationEntry[] {
                    new AppConfigurationEntry(
                            "com.sun.security.auth.module.Krb5LoginModule",
                            AppConfigurationEntry.LoginModuleControlFlag.REQUIRED,
                            settings)
                };
            }
        };
        try {
            LoginContext login = new LoginContext("shell", null, null, configuration);
            login.login();
            return login.getSubject();
        } catch (LoginException e) {
            throw new Denial(
                    "there is no valid Kerberos ticket in %s. Run kinit, with KRB5CCNAME=FILE:... if klist shows a cache that is no file"
                            .formatted(cache.orElse("the default cache")),
                    e);
        }
    }

    private static String fileOf(String cache) throws Denial {
        if (cache.startsWith(FILE_CACHE)) {
            return cache.substring(FILE_CACHE.length());
        }
        if (cache.matches("[A-Z]+:.*")) {
            throw new Denial("the ticket cache " + cache + " is not supported. Run kinit with KRB5CCNAME=FILE:...");
        }
        return cache;
    }
}
