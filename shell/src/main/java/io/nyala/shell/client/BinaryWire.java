package io.nyala.shell.client;

import java.io.IOException;
import java.time.Duration;
import java.util.Map;
import javax.security.auth.callback.Callback;
import javax.security.auth.callback.CallbackHandler;
import javax.security.auth.callback.NameCallback;
import javax.security.auth.callback.PasswordCallback;
import javax.security.sasl.SaslException;
import org.apache.thrift.transport.TIOStreamTransport;
import org.apache.thrift.transport.TSaslClientTransport;
import org.apache.thrift.transport.TTransport;
import org.apache.thrift.transport.TTransportException;

/** Thrift on one socket: bare, or in the frames of SASL after a password or a ticket. */
record BinaryWire(Line line, TTransport transport) implements Wire {
    static BinaryWire over(Line line, Route route) throws IOException {
        try {
            TTransport socket = new TIOStreamTransport(LIMITS, line.in(), line.out());
            return new BinaryWire(
                    line,
                    switch (route.credentials()) {
                        case Credentials.Name _ -> socket;
                        case Credentials.Password password -> logIn(socket, password);
                        case Kerberos kerberos -> kerberos.negotiate(socket, route.endpoint());
                    });
        } catch (TTransportException e) {
            throw new Denial("the login of " + route.credentials().user() + " failed: " + Connection.reason(e), e);
        }
    }

    private static TTransport logIn(TTransport socket, Credentials.Password credentials)
            throws SaslException, TTransportException {
        CallbackHandler answers = callbacks -> {
            for (Callback callback : callbacks) {
                if (callback instanceof NameCallback name) {
                    name.setName(credentials.user());
                } else if (callback instanceof PasswordCallback password) {
                    password.setPassword(credentials.password().toCharArray());
                }
            }
        };
        TTransport sasl = new TSaslClientTransport("PLAIN", null, "", "", Map.of(), answers, socket);
        sasl.open();
        return sasl;
    }

    @Override
    public TTransport forCall(Duration timeout) throws IOException {
        line.setTimeout(timeout);
        return transport;
    }

    @Override
    public void close() {
        line.close();
    }
}
