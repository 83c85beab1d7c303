package io.nyala.storage.io;

import io.nyala.metadata.error.ErrorCode;
import io.nyala.metadata.error.NyalaException;
import java.util.function.BooleanSupplier;

/** On whose behalf a file is read. Once that has stopped, no further request is made for it. */
public record Reader(IoCounters counters, BooleanSupplier hasStopped) {
    void checkNotStopped() {
        if (hasStopped.getAsBoolean()) {
            throw new NyalaException(ErrorCode.CANCELLED, "the scan has ended");
        }
    }
}
