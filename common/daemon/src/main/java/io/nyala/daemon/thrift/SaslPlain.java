package io.nyala.daemon.thrift;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.DataInputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.net.ProtocolException;
import java.nio.ByteBuffer;

/**
 * The server's side of Thrift's SASL negotiation, for the PLAIN mechanism (RFC 4616). Each message is a status byte,
 * a length and a payload. The password is not checked, as with Hive's authentication mode NONE.
 */
final class SaslPlain {
    static final int START = 1;

    private static final int OK = 2;
    private static final int BAD = 3;
    private static final int COMPLETE = 5;
    private static final int MAX_MESSAGE_BYTES = 64 << 10;

    private SaslPlain() {}

    /** Returns the user's name. */
    static String negotiate(DataInputStream input, OutputStream output) throws IOException {
        String mechanism = receive(input, output);
        // Taken before any refusal, since closing a socket with unread input may keep the refusal from the client.
        String response = receive(input, output);
        if (!mechanism.equals("PLAIN")) {
            throw refuse(output, "the only SASL mechanism here is PLAIN");
        }
        String[] actingUserPassword = response.split("\0", -1);
        if (actingUserPassword.length != 3) {
            throw refuse(output, "the SASL PLAIN message is malformed");
        }
        send(output, COMPLETE, "");
        return actingUserPassword[1];
    }

    private static String receive(DataInputStream input, OutputStream output) throws IOException {
        int status = input.readUnsignedByte();
        int length = input.readInt();
        if ((status != START && status != OK && status != COMPLETE) || length < 0 || length > MAX_MESSAGE_BYTES) {
            throw refuse(output, "the SASL message is malformed");
        }
        byte[] payload = new byte[length];
        input.readFully(payload);
        return new String(payload, UTF_8);
    }

    private static ProtocolException refuse(OutputStream output, String reason) throws IOException {
        send(output, BAD, reason);
        return new ProtocolException(reason);
    }

    private static void send(OutputStream output, int status, String text) throws IOException {
        byte[] payload = text.getBytes(UTF_8);
        ByteBuffer message = ByteBuffer.allocate(1 + Integer.BYTES + payload.length);
        output.write(
                message.put((byte) status).putInt(payload.length).put(payload).array());
    }
}
