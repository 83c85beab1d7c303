package io.nyala.functions.call;

import io.nyala.metadata.error.ErrorCode;
import io.nyala.metadata.error.NyalaException;

/** Where the warnings of functions go. Every row may bring one, so whoever keeps them drops repeats and keeps few. */
@FunctionalInterface
public interface Warnings {
    Warnings IGNORED = _ -> {};

    /** For a call ahead of its rows, which may never come. One that would warn fails instead, and is left to them. */
    Warnings AS_FAILURES = message -> {
        throw new NyalaException(ErrorCode.INVALID_VALUE, message);
    };

    void add(String message);
}
