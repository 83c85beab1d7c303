package io.nyala.server.client;

import io.nyala.server.history.QueryLog;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.security.MessageDigest;
import java.util.Base64;
import java.util.Optional;
import java.util.UUID;

/**
 * How a client names a session or a statement. Both halves must match.
 *
 * @param id what pages and logs show. That of a statement is its query's id
 * @param secret known to the client alone
 */
public record Handle(UUID id, UUID secret) {
    private static final int BYTES = 32;

    public static Handle of(UUID id) {
        return new Handle(id, UUID.randomUUID());
    }

    /** For a query's id, as {@link #publicId} writes it. */
    static Handle ofQuery(String id) {
        int colon = id.indexOf(':');
        return of(new UUID(
                Long.parseUnsignedLong(id.substring(0, colon), 16),
                Long.parseUnsignedLong(id.substring(colon + 1), 16)));
    }

    public static Optional<Handle> fromBytes(byte[] bytes) {
        if (bytes.length != BYTES) {
            return Optional.empty();
        }
        ByteBuffer buffer = ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN);
        return Optional.of(
                new Handle(new UUID(buffer.getLong(), buffer.getLong()), new UUID(buffer.getLong(), buffer.getLong())));
    }

    public static Optional<Handle> fromToken(String token) {
        try {
            return fromBytes(Base64.getUrlDecoder().decode(token));
        } catch (IllegalArgumentException _) {
            return Optional.empty();
        }
    }

    /** The id and then the secret, in the order of bytes from which Impala's clients read a query's id. */
    public byte[] toBytes() {
        return ByteBuffer.allocate(BYTES)
                .order(ByteOrder.LITTLE_ENDIAN)
                .putLong(id.getMostSignificantBits())
                .putLong(id.getLeastSignificantBits())
                .putLong(secret.getMostSignificantBits())
                .putLong(secret.getLeastSignificantBits())
                .array();
    }

    /** Both halves, as text that needs no escapes. */
    public String toToken() {
        return Base64.getUrlEncoder().withoutPadding().encodeToString(toBytes());
    }

    public String publicId() {
        return QueryLog.idOf(id);
    }

    /** Takes as long for a near miss as for any other. */
    boolean matches(Handle given) {
        return MessageDigest.isEqual(toBytes(), given.toBytes());
    }

    @Override
    public String toString() {
        return publicId();
    }
}
