package io.nyala.hudi.read;

import io.nyala.columns.memory.MemoryAccount;

/** Memory that is given back all at once. One thread uses it. */
final class Loan implements MemoryAccount, AutoCloseable {
    private final MemoryAccount lender;
    private long bytes;

    Loan(MemoryAccount lender) {
        this.lender = lender;
    }

    @Override
    public void reserve(long more) {
        lender.reserve(more);
        bytes += more;
    }

    @Override
    public void release(long less) {
        lender.release(less);
        bytes -= less;
    }

    long bytes() {
        return bytes;
    }

    @Override
    public void close() {
        release(bytes);
    }
}
