package io.nyala.daemon.thrift;

import io.nyala.daemon.net.Connection;
import io.nyala.daemon.security.AuthenticationException;
import io.nyala.daemon.security.Authenticator;
import io.nyala.daemon.security.Identity;
import java.io.IOException;
import java.net.ProtocolException;
import java.util.Arrays;
import java.util.Optional;
import javax.security.sasl.SaslServer;
import org.apache.thrift.TApplicationException;
import org.apache.thrift.TException;
import org.apache.thrift.protocol.TBinaryProtocol;
import org.apache.thrift.protocol.TMessage;
import org.apache.thrift.protocol.TMessageType;
import org.apache.thrift.protocol.TProtocol;
import org.apache.thrift.transport.TIOStreamTransport;
import org.apache.thrift.transport.TMemoryBuffer;

/**
 * What the start of a connection has settled.
 *
 * @param isFramed whether the client spoke SASL, after which every message comes in frames
 * @param protection what signs or encrypts those frames
 */
record Greeting(Identity identity, boolean isFramed, Optional<SaslServer> protection) {
    /** How Thrift's binary protocol starts a message, with a version and without one. */
    private static final int VERSIONED_MESSAGE = 0x80;

    private static final int UNVERSIONED_MESSAGE = 0;
    private static final int MAX_NAME_BYTES = 256;

    /** Tells from the first byte whether the client speaks SASL, and negotiates if so. */
    static Greeting receive(Connection connection, Authenticator authenticator) throws IOException, TException {
        return switch (connection.awaitRequest(Connection.STALL_LIMIT)) {
            case SaslNegotiation.START -> new SaslNegotiation(connection, authenticator).run();
            case VERSIONED_MESSAGE, UNVERSIONED_MESSAGE -> {
                try {
                    yield new Greeting(authenticator.withoutCredentials(connection.peer()), false, Optional.empty());
                } catch (AuthenticationException e) {
                    refuseFirstCall(connection, e.getMessage());
                    throw new IOException(e);
                }
            }
            default -> throw new ProtocolException("the client speaks neither SASL nor Thrift's binary protocol");
        };
    }

    /** Answers as the call's failure, which any Thrift client shows to its user. */
    private static void refuseFirstCall(Connection connection, String reason) throws IOException, TException {
        TMessage call = new TBinaryProtocol(new TIOStreamTransport(connection.input()), MAX_NAME_BYTES, 0, true, true)
                .readMessageBegin();
        try (TMemoryBuffer reply = new TMemoryBuffer(MAX_NAME_BYTES)) {
            TProtocol protocol = new TBinaryProtocol(reply);
            protocol.writeMessageBegin(new TMessage(call.name, TMessageType.EXCEPTION, call.seqid));
            new TApplicationException(reason).write(protocol);
            connection.sayFarewell(Arrays.copyOf(reply.getArray(), reply.length()));
        }
    }
}
