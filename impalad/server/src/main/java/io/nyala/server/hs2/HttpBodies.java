package io.nyala.server.hs2;

import java.nio.ByteBuffer;
import java.util.Arrays;
import org.apache.thrift.TConfiguration;
import org.apache.thrift.transport.TTransport;
import org.apache.thrift.transport.TTransportException;

/** Reads the body of one request, and collects that of its response. */
final class HttpBodies extends TTransport {
    private static final int FIRST_REPLY_BYTES = 1024;

    private final ByteBuffer request;
    private byte[] reply = new byte[FIRST_REPLY_BYTES];
    private int replyEnd;

    HttpBodies(byte[] request) {
        this.request = ByteBuffer.wrap(request);
    }

    byte[] reply() {
        return Arrays.copyOf(reply, replyEnd);
    }

    @Override
    public int read(byte[] buffer, int offset, int length) throws TTransportException {
        checkReadBytesAvailable(length);
        request.get(buffer, offset, length);
        return length;
    }

    /** Thrift asks before it allocates, so a length that lies costs nothing. */
    @Override
    public void checkReadBytesAvailable(long count) throws TTransportException {
        if (count < 0 || count > request.remaining()) {
            throw new TTransportException(TTransportException.END_OF_FILE, "the request is cut short");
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
    public TConfiguration getConfiguration() {
        return TConfiguration.DEFAULT;
    }

    @Override
    public boolean isOpen() {
        return true;
    }

    // The listener has the socket.
    @Override
    public void open() {}

    @Override
    public void close() {}

    @Override
    public void updateKnownMessageSize(long size) {}
}
