package io.nyala.stores;

import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;

/** A stream over reads by position. */
final class RangeStream extends InputStream {
    interface Source {
        int read(long position, byte[] target, int offset, int length) throws IOException;
    }

    private final Closeable resource;
    private final Source source;
    private long position;

    RangeStream(Closeable resource, long position, Source source) {
        this.resource = resource;
        this.position = position;
        this.source = source;
    }

    @Override
    public int read() throws IOException {
        byte[] single = new byte[1];
        return read(single, 0, 1) < 0 ? -1 : Byte.toUnsignedInt(single[0]);
    }

    @Override
    public int read(byte[] target, int offset, int length) throws IOException {
        int count = source.read(position, target, offset, length);
        position += Math.max(0, count);
        return count;
    }

    @Override
    public void close() throws IOException {
        resource.close();
    }
}
