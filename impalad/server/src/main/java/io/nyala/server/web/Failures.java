package io.nyala.server.web;

import io.nyala.daemon.web.Refusal;
import io.nyala.metadata.error.ErrorCode;
import io.nyala.metadata.error.NyalaException;
import java.util.function.Supplier;

/** Turns the engine's errors into those of HTTP. */
final class Failures {
    private Failures() {}

    static <T> T refusing(Supplier<T> work) {
        try {
            return work.get();
        } catch (NyalaException e) {
            int status = switch (e.code()) {
                case UNKNOWN_DATABASE, UNKNOWN_TABLE -> 404;
                case ACCESS_DENIED -> 403;
                case INVALID_HANDLE -> 410;
                default -> e.code().kind() == ErrorCode.Kind.USER ? 400 : 503;
            };
            throw new Refusal(status, e.code() + ": " + e.detail());
        }
    }
}
