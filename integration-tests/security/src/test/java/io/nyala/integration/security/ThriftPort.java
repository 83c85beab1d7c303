package io.nyala.integration.security;

import java.io.IOException;
import java.util.Map;
import java.util.concurrent.CompletionException;
import javax.security.auth.Subject;
import javax.security.auth.callback.Callback;
import javax.security.auth.callback.CallbackHandler;
import javax.security.auth.callback.NameCallback;
import javax.security.auth.callback.PasswordCallback;
import javax.security.sasl.Sasl;
import org.apache.thrift.transport.TSaslClientTransport;
import org.apache.thrift.transport.TSocket;
import org.apache.thrift.transport.TTransport;
import org.apache.thrift.transport.TTransportException;

/** Ways into a binary port with TLS, by the transports of Thrift on which Hive's clients are built. */
public record ThriftPort(Realm realm, int port) {
    public TTransport bare() throws IOException, TTransportException {
        return new TSocket(realm.authority().context().getSocketFactory().createSocket("localhost", port));
    }

    public TTransport withPassword(String user, String password) throws IOException, TTransportException {
        return open("PLAIN", "impala", Map.of(), callbacks -> {
            for (Callback callback : callbacks) {
                if (callback instanceof NameCallback name) {
                    name.setName(user);
                } else if (callback instanceof PasswordCallback secret) {
                    secret.setPassword(password.toCharArray());
                }
            }
        });
    }

    /** @param qop {@code auth}, {@code auth-int} or {@code auth-conf} */
    public TTransport withTicket(String principal, String qop) throws IOException, TTransportException {
        return withTicket(principal, "impala", qop);
    }

    TTransport withTicket(String principal, String service, String qop) throws IOException, TTransportException {
        try {
            return Subject.callAs(
                    realm.kdc().logIn(principal),
                    () -> open("GSSAPI", service, Map.of(Sasl.QOP, qop, Sasl.SERVER_AUTH, "true"), _ -> {}));
        } catch (CompletionException e) {
            if (e.getCause() instanceof TTransportException refusal) {
                throw refusal;
            }
            throw e;
        }
    }

    private TTransport open(String mechanism, String service, Map<String, String> properties, CallbackHandler callbacks)
            throws IOException, TTransportException {
        TTransport transport =
                new TSaslClientTransport(mechanism, null, service, "localhost", properties, callbacks, bare());
        transport.open();
        return transport;
    }
}
