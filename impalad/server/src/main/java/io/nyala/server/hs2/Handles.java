package io.nyala.server.hs2;

import io.nyala.server.client.Handle;
import java.nio.ByteBuffer;
import java.util.Optional;
import org.apache.hive.service.rpc.thrift.THandleIdentifier;
import org.apache.hive.service.rpc.thrift.TOperationHandle;
import org.apache.hive.service.rpc.thrift.TSessionHandle;

/** Handles in the protocol's terms. */
@SuppressWarnings("NullAway") // Thrift marks every getter as nullable, even those of fields that are always set.
final class Handles {
    private static final int HALF = 16;

    private Handles() {}

    static THandleIdentifier encode(Handle handle) {
        byte[] bytes = handle.toBytes();
        return new THandleIdentifier(ByteBuffer.wrap(bytes, 0, HALF), ByteBuffer.wrap(bytes, HALF, HALF));
    }

    static Optional<Handle> decode(TSessionHandle handle) {
        return decode(handle.getSessionId());
    }

    static Optional<Handle> decode(TOperationHandle handle) {
        return decode(handle.getOperationId());
    }

    private static Optional<Handle> decode(THandleIdentifier identifier) {
        byte[] guid = identifier.getGuid();
        byte[] secret = identifier.getSecret();
        return guid.length == HALF && secret.length == HALF
                ? Handle.fromBytes(
                        ByteBuffer.allocate(2 * HALF).put(guid).put(secret).array())
                : Optional.empty();
    }
}
