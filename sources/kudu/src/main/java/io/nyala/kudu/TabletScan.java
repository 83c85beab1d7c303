package io.nyala.kudu;

import com.google.protobuf.ByteString;
import java.nio.ByteBuffer;

/**
 * The detail of a piece.
 *
 * @param snapshot the time at which it is read, by Kudu's hybrid clock
 * @param token Kudu's, with the table's schema, the tablet's servers and the predicates, but no columns to read
 */
public record TabletScan(long snapshot, byte[] token) {

    public ByteString encode() {
        return ByteString.copyFrom(ByteBuffer.allocate(Long.BYTES + token.length)
                .putLong(snapshot)
                .put(token)
                .flip());
    }

    public static TabletScan decode(ByteString detail) {
        return new TabletScan(
                detail.asReadOnlyByteBuffer().getLong(),
                detail.substring(Long.BYTES).toByteArray());
    }
}
