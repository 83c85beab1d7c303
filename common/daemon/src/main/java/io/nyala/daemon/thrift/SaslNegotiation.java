package io.nyala.daemon.thrift;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.nyala.daemon.net.Connection;
import io.nyala.daemon.security.AuthenticationException;
import io.nyala.daemon.security.Authenticator;
import io.nyala.daemon.security.KerberosExchange;
import java.io.DataInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.net.ProtocolException;
import java.nio.ByteBuffer;
import java.util.Optional;

/** The server's side of Thrift's SASL negotiation. Each message is a status byte, a length and a payload. */
final class SaslNegotiation {
    static final int START = 1;

    private static final int OK = 2;
    private static final int BAD = 3;
    private static final int COMPLETE = 5;
    private static final int MAX_MESSAGE_BYTES = 64 << 10;

    /** Kerberos takes three. */
    private static final int MAX_ROUNDS = 5;

    private final Connection connection;
    private final DataInputStream input;
    private final Authenticator authenticator;

    SaslNegotiation(Connection connection, Authenticator authenticator) {
        this.connection = connection;
        this.input = new DataInputStream(connection.input());
        this.authenticator = authenticator;
    }

    Greeting run() throws IOException {
        try {
            Greeting greeting = switch (new String(receive(), UTF_8)) {
                case "PLAIN" -> plain();
                case "GSSAPI" -> kerberos();
                default -> throw refuse("the only SASL mechanisms here are PLAIN and GSSAPI");
            };
            connection.promote();
            send(COMPLETE, new byte[0]);
            return greeting;
        } catch (AuthenticationException e) {
            throw refuse(e.getMessage());
        }
    }

    /** RFC 4616. Its first field asks to act as another user, which only a session's settings can do here. */
    private Greeting plain() throws IOException, AuthenticationException {
        String[] fields = new String(receive(), UTF_8).split("\0", -1);
        if (fields.length != 3) {
            throw refuse("the SASL PLAIN message is malformed");
        }
        return new Greeting(
                authenticator.checkPassword(fields[1], fields[2], connection.peer()), true, Optional.empty());
    }

    private Greeting kerberos() throws IOException, AuthenticationException {
        KerberosExchange exchange = authenticator.beginKerberos(connection.peer());
        for (int round = 0; round < MAX_ROUNDS; round++) {
            byte[] challenge = exchange.answer(receive());
            if (exchange.isComplete()) {
                return new Greeting(exchange.identity(), true, exchange.protection());
            }
            send(OK, challenge);
        }
        throw refuse("the SASL negotiation does not end");
    }

    private byte[] receive() throws IOException {
        int status = input.readUnsignedByte();
        int length = input.readInt();
        if ((status != START && status != OK && status != COMPLETE) || length < 0 || length > MAX_MESSAGE_BYTES) {
            throw refuse("the SASL message is malformed");
        }
        byte[] payload = input.readNBytes(length);
        if (payload.length < length) {
            throw new EOFException("a SASL message was cut short");
        }
        return payload;
    }

    private ProtocolException refuse(String reason) throws IOException {
        connection.sayFarewell(message(BAD, reason.getBytes(UTF_8)));
        return new ProtocolException(reason);
    }

    private void send(int status, byte[] payload) throws IOException {
        byte[] message = message(status, payload);
        connection.write(message, 0, message.length);
    }

    private static byte[] message(int status, byte[] payload) {
        return ByteBuffer.allocate(1 + Integer.BYTES + payload.length)
                .put((byte) status)
                .putInt(payload.length)
                .put(payload)
                .array();
    }
}
