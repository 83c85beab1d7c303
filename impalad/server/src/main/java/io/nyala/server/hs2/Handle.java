package io.nyala.server.hs2;

import java.nio.ByteBuffer;
import java.util.Optional;
import java.util.UUID;
import org.apache.hive.service.rpc.thrift.THandleIdentifier;

/** How a client names a session or an operation. Both halves are random, and both must match. */
record Handle(UUID guid, UUID secret) {
    private static final int UUID_BYTES = 16;

    static Handle random() {
        return new Handle(UUID.randomUUID(), UUID.randomUUID());
    }

    static Optional<Handle> of(THandleIdentifier identifier) {
        byte[] guid = identifier.getGuid();
        byte[] secret = identifier.getSecret();
        return guid.length == UUID_BYTES && secret.length == UUID_BYTES
                ? Optional.of(new Handle(uuid(guid), uuid(secret)))
                : Optional.empty();
    }

    THandleIdentifier toThrift() {
        return new THandleIdentifier(bytes(guid), bytes(secret));
    }

    private static UUID uuid(byte[] bytes) {
        ByteBuffer buffer = ByteBuffer.wrap(bytes);
        return new UUID(buffer.getLong(), buffer.getLong());
    }

    private static ByteBuffer bytes(UUID uuid) {
        return ByteBuffer.allocate(UUID_BYTES)
                .putLong(uuid.getMostSignificantBits())
                .putLong(uuid.getLeastSignificantBits())
                .flip();
    }
}
