package io.nyala.storage.io;

import io.nyala.columns.memory.MemoryAccount;
import java.util.ArrayList;
import java.util.List;

/**
 * The memory of one unit of work, such as a row group: pooled arrays, and reservations for anything else. Closing
 * gives it all back. One thread uses it at a time.
 */
public final class Buffers implements MemoryAccount, AutoCloseable {
    /** Spare bytes at the end of each array, so that a kernel can load a whole vector at the last value. */
    public static final int PADDING = 64;

    private static final int MAX_LENGTH = 7 * (1 << 28) - PADDING;

    private final BufferPool pool;
    private final MemoryAccount account;
    private final List<byte[]> taken = new ArrayList<>();
    private long reserved;

    Buffers(BufferPool pool, MemoryAccount account) {
        this.pool = pool;
        this.account = account;
    }

    /** Buffers that no limit counts and no pool keeps. */
    public static Buffers unpooled() {
        return new Buffers(new BufferPool(0), MemoryAccount.UNCOUNTED);
    }

    /** Buffers of the same account, for what outlives these. */
    public Buffers sibling() {
        return new Buffers(pool, account);
    }

    /** An array with room for {@code length} bytes and the padding. It holds whatever its last user left. */
    public byte[] take(long length) {
        if (length < 0 || length > MAX_LENGTH) {
            throw new CorruptDataException("a block claims a length of " + length + " bytes");
        }
        int pooledLength = BufferPool.pooledLength((int) length + PADDING);
        reserve(pooledLength);
        byte[] array = pool.take(pooledLength);
        taken.add(array);
        return array;
    }

    /** {@code array} if it has the room. Otherwise it is given back, if it came from here, for a larger one. */
    public byte[] atLeast(byte[] array, long length) {
        if (length >= 0 && length <= array.length - PADDING) {
            return array;
        }
        giveBack(array);
        return take(length);
    }

    /** Like {@link #atLeast}, but keeps the first {@code used} bytes, and at least doubles. */
    public byte[] extend(byte[] array, int used, long length) {
        if (length <= array.length - PADDING) {
            return array;
        }
        byte[] larger = take(Math.max(length, Math.min(MAX_LENGTH, 2L * array.length)));
        System.arraycopy(array, 0, larger, 0, used);
        giveBack(array);
        return larger;
    }

    /** Frees an array early, if it came from here. */
    public void giveBack(byte[] array) {
        if (taken.remove(array)) {
            release(array.length);
            pool.giveBack(array);
        }
    }

    @Override
    public void reserve(long bytes) {
        account.reserve(bytes);
        reserved += bytes;
    }

    @Override
    public void release(long bytes) {
        account.release(bytes);
        reserved -= bytes;
    }

    public long reservedBytes() {
        return reserved;
    }

    @Override
    public long headroom() {
        return account.headroom();
    }

    @Override
    public void close() {
        taken.forEach(pool::giveBack);
        taken.clear();
        release(reserved);
    }
}
