package io.nyala.catalogd.endpoint;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.nyala.daemon.thrift.ClientTransport;
import java.nio.ByteBuffer;
import java.util.concurrent.atomic.AtomicLong;
import org.apache.thrift.TException;
import org.apache.thrift.protocol.TBinaryProtocol;
import org.apache.thrift.protocol.TList;
import org.apache.thrift.protocol.TMap;
import org.apache.thrift.protocol.TProtocolException;
import org.apache.thrift.protocol.TSet;
import org.apache.thrift.protocol.TStruct;

/**
 * The protocol of one request and its reply. Thrift allocates whatever length a request claims, and an object for as
 * little as one byte, so this charges for each beforehand, out of memory that all connections share.
 */
final class MeteredProtocol extends TBinaryProtocol implements AutoCloseable {
    /** Not taken from what is shared, so that ordinary requests pass whatever the large ones hold. */
    private static final int OWN_BYTES = 64 << 10;

    private static final int OBJECT_BYTES = 56;
    private static final int REFERENCE_BYTES = 8;
    private static final int MAX_DEPTH = 64;
    private static final int REPLY_PIECE_BYTES = 64 << 10;

    private final ClientTransport client;
    private final AtomicLong sharedBytes;
    private long spareBytes = OWN_BYTES;
    private long borrowedBytes;
    private int depth;

    MeteredProtocol(ClientTransport client, AtomicLong sharedBytes) {
        // A lenient reader would take the length of a frame for that of a name, and wait for more.
        super(client, /* strictRead= */ true, /* strictWrite= */ true);
        this.client = client;
        this.sharedBytes = sharedBytes;
    }

    private void charge(int count, int bytesEach) throws TProtocolException {
        if (count < 0) {
            throw new TProtocolException(TProtocolException.NEGATIVE_SIZE, "the request has a negative length");
        }
        spareBytes -= OBJECT_BYTES + (long) count * bytesEach;
        if (spareBytes < 0) {
            long wanted = OWN_BYTES - spareBytes;
            if (sharedBytes.getAndUpdate(free -> free < wanted ? free : free - wanted) < wanted) {
                throw new TProtocolException(
                        TProtocolException.SIZE_LIMIT, "catalogd has no memory for so large a request now");
            }
            borrowedBytes += wanted;
            spareBytes += wanted;
        }
    }

    private void enter(int count, int bytesEach) throws TProtocolException {
        if (++depth > MAX_DEPTH) {
            throw new TProtocolException(TProtocolException.DEPTH_LIMIT, "the request is nested too deeply");
        }
        charge(count, bytesEach);
    }

    @Override
    public TStruct readStructBegin() throws TException {
        enter(0, 0);
        return super.readStructBegin();
    }

    @Override
    public TList readListBegin() throws TException {
        TList list = super.readListBegin();
        enter(list.size, REFERENCE_BYTES);
        return list;
    }

    @Override
    public TSet readSetBegin() throws TException {
        TSet set = super.readSetBegin();
        enter(set.size, OBJECT_BYTES);
        return set;
    }

    @Override
    public TMap readMapBegin() throws TException {
        TMap map = super.readMapBegin();
        enter(map.size, OBJECT_BYTES);
        return map;
    }

    @Override
    public void readStructEnd() {
        depth--;
    }

    @Override
    public void readListEnd() {
        depth--;
    }

    @Override
    public void readSetEnd() {
        depth--;
    }

    @Override
    public void readMapEnd() {
        depth--;
    }

    @Override
    public String readString() throws TException {
        return new String(readBytes(), UTF_8);
    }

    @Override
    public ByteBuffer readBinary() throws TException {
        return ByteBuffer.wrap(readBytes());
    }

    private byte[] readBytes() throws TException {
        int length = readI32();
        // A string is copied once.
        charge(length, 2);
        client.checkReadBytesAvailable(length);
        byte[] bytes = new byte[length];
        client.readAll(bytes, 0, length);
        return bytes;
    }

    /** A long reply goes out in pieces, and is never in memory twice. */
    @Override
    public void writeStructEnd() throws TException {
        if (client.unsentBytes() >= REPLY_PIECE_BYTES) {
            client.flush();
        }
    }

    @Override
    public void close() {
        sharedBytes.addAndGet(borrowedBytes);
    }
}
