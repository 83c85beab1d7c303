package io.nyala.daemon.thrift;

import java.io.BufferedInputStream;
import java.io.DataInputStream;
import java.io.IOException;
import java.net.ProtocolException;
import java.net.Socket;
import java.net.SocketTimeoutException;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.Optional;
import jdk.net.ExtendedSocketOptions;
import org.apache.thrift.TConfiguration;
import org.apache.thrift.transport.TTransport;
import org.apache.thrift.transport.TTransportException;

/**
 * One client's socket. After a SASL negotiation every message comes in frames that start with their length, and
 * without one there are no frames. A request's size is bounded, and a reply goes out in one write.
 */
public final class ClientTransport extends TTransport {
    public static final int MAX_REQUEST_BYTES = 64 << 20;

    /** How long a client may pause in its greeting, or in the middle of a request. */
    private static final int STALL_TIMEOUT_MILLIS = 60_000;

    private static final int QUIET_SECONDS = 60;
    private static final int PROBES = 6;
    private static final int BUFFER_BYTES = 16 << 10;
    private static final int FRAME_HEADER_BYTES = Integer.BYTES;
    /** How Thrift's binary protocol starts a message, with a version and without one. */
    private static final int VERSIONED_MESSAGE = 0x80;

    private static final int UNVERSIONED_MESSAGE = 0;

    private final Socket socket;
    private final DataInputStream input;
    private Optional<String> saslUser = Optional.empty();
    private byte[] reply = new byte[BUFFER_BYTES];
    private int replyEnd = FRAME_HEADER_BYTES;
    private int frameRemaining;
    private int requestAllowance;

    private volatile long lastRequestNanos = System.nanoTime();
    private volatile boolean isAnswering;

    ClientTransport(Socket socket) throws IOException {
        this.socket = socket;
        input = new DataInputStream(new BufferedInputStream(socket.getInputStream(), BUFFER_BYTES));
    }

    /** Tells from the first byte whether the client speaks SASL, and negotiates if so. */
    void greet() throws IOException {
        socket.setTcpNoDelay(true);
        probeWhenQuiet(socket);
        socket.setSoTimeout(STALL_TIMEOUT_MILLIS);
        saslUser = switch (peek(input)) {
            case SaslPlain.START -> Optional.of(SaslPlain.negotiate(input, socket.getOutputStream()));
            case VERSIONED_MESSAGE, UNVERSIONED_MESSAGE -> Optional.empty();
            default -> throw new ProtocolException("the client speaks neither SASL nor Thrift's binary protocol");
        };
    }

    /** A client whose machine has vanished is noticed in two minutes, where systems take hours by default. */
    private static void probeWhenQuiet(Socket socket) throws IOException {
        socket.setKeepAlive(true);
        if (socket.supportedOptions().contains(ExtendedSocketOptions.TCP_KEEPIDLE)) {
            socket.setOption(ExtendedSocketOptions.TCP_KEEPIDLE, QUIET_SECONDS)
                    .setOption(ExtendedSocketOptions.TCP_KEEPINTERVAL, QUIET_SECONDS / PROBES)
                    .setOption(ExtendedSocketOptions.TCP_KEEPCOUNT, PROBES);
        }
    }

    private static int peek(DataInputStream input) throws IOException {
        input.mark(1);
        int next = input.read();
        input.reset();
        return next;
    }

    public Optional<String> saslUser() {
        return saslUser;
    }

    /** False if the client has closed the connection instead. */
    public boolean awaitRequest() throws IOException {
        requestAllowance = MAX_REQUEST_BYTES;
        socket.setSoTimeout(0);
        boolean hasCome = peek(input) >= 0;
        socket.setSoTimeout(STALL_TIMEOUT_MILLIS);
        lastRequestNanos = System.nanoTime();
        return hasCome;
    }

    long lastRequestNanos() {
        return lastRequestNanos;
    }

    /** Until the reply is sent, the connection does not have to give way to a new one. */
    public void beginAnswer() {
        isAnswering = true;
    }

    boolean isAnswering() {
        return isAnswering;
    }

    /** How much of the reply waits for {@link #flush}. */
    public int unsentBytes() {
        return replyEnd - FRAME_HEADER_BYTES;
    }

    /** Whether the client has gone while its request was being served. */
    public boolean isDropped() {
        try {
            socket.setSoTimeout(1);
            return peek(input) < 0;
        } catch (SocketTimeoutException _) {
            return false;
        } catch (IOException _) {
            return true;
        }
    }

    @Override
    public int read(byte[] buffer, int offset, int length) throws TTransportException {
        checkReadBytesAvailable(length);
        try {
            boolean framed = saslUser.isPresent();
            while (framed && frameRemaining == 0) {
                frameRemaining = input.readInt();
                checkReadBytesAvailable(frameRemaining);
            }
            int count = input.read(buffer, offset, framed ? Math.min(length, frameRemaining) : length);
            if (count < 0) {
                throw new TTransportException(TTransportException.END_OF_FILE, "a request was cut short");
            }
            frameRemaining -= framed ? count : 0;
            requestAllowance -= count;
            return count;
        } catch (IOException e) {
            throw new TTransportException(e);
        }
    }

    @Override
    public void checkReadBytesAvailable(long count) throws TTransportException {
        if (count < 0 || count > requestAllowance) {
            throw new TTransportException("a request is larger than " + MAX_REQUEST_BYTES + " bytes");
        }
    }

    @Override
    public void write(byte[] buffer, int offset, int length) {
        if (length > reply.length - replyEnd) {
            reply = Arrays.copyOf(reply, Math.max(2 * reply.length, Math.addExact(replyEnd, length)));
        }
        System.arraycopy(buffer, offset, reply, replyEnd, length);
        replyEnd += length;
    }

    @Override
    public void flush() throws TTransportException {
        isAnswering = false;
        ByteBuffer.wrap(reply).putInt(replyEnd - FRAME_HEADER_BYTES);
        int start = saslUser.isPresent() ? 0 : FRAME_HEADER_BYTES;
        try {
            socket.getOutputStream().write(reply, start, replyEnd - start);
        } catch (IOException e) {
            throw new TTransportException(e);
        }
        replyEnd = FRAME_HEADER_BYTES;
        if (reply.length > BUFFER_BYTES) {
            reply = new byte[BUFFER_BYTES];
        }
    }

    @Override
    public boolean isOpen() {
        return !socket.isClosed();
    }

    @Override
    public TConfiguration getConfiguration() {
        return TConfiguration.DEFAULT;
    }

    @Override
    public void close() {
        try {
            socket.close();
        } catch (IOException _) {
            // It is closed all the same.
        }
    }

    // The listener opens the socket, and a message's size is never known beforehand.

    @Override
    public void open() {}

    @Override
    public void updateKnownMessageSize(long size) {}
}
