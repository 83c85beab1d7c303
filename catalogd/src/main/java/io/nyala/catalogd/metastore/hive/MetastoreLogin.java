package io.nyala.catalogd.metastore.hive;

import io.nyala.daemon.security.kerberos.KerberosService;
import java.util.Map;
import java.util.concurrent.CompletionException;
import javax.security.auth.Subject;
import javax.security.sasl.Sasl;
import org.apache.thrift.transport.TSaslClientTransport;
import org.apache.thrift.transport.TTransport;
import org.apache.thrift.transport.TTransportException;

/**
 * How catalogd proves itself to a metastore that has Kerberos.
 *
 * @param principal the metastore's, in which {@code _HOST} stands for the server that is dialled
 * @param tickets catalogd's
 */
public record MetastoreLogin(String principal, Subject tickets) {
    /** The strongest protection that the server offers. */
    private static final Map<String, String> SASL =
            Map.of(Sasl.QOP, "auth-conf,auth-int,auth", Sasl.SERVER_AUTH, "true");

    /** Negotiates on an open socket, which is closed if that fails. */
    TTransport negotiate(TTransport socket, String host) throws TTransportException {
        String[] serviceAndHost = KerberosService.withHost(principal, host).split("[/@]", -1);
        try {
            return Subject.callAs(tickets, () -> {
                TTransport sasl = new TSaslClientTransport(
                        "GSSAPI", null, serviceAndHost[0], serviceAndHost[1], SASL, _ -> {}, socket);
                sasl.open();
                return sasl;
            });
        } catch (CompletionException e) {
            socket.close();
            Throwable root = e;
            while (root.getCause() != null) {
                root = root.getCause();
            }
            throw new TTransportException(
                    TTransportException.NOT_OPEN,
                    "the Kerberos login to %s failed: %s".formatted(principal, root.getMessage()));
        }
    }
}
