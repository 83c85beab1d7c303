package io.nyala.planner.analysis;

import io.nyala.metadata.error.ErrorCode;
import io.nyala.metadata.error.NyalaException;
import io.nyala.metadata.error.Position;
import java.util.function.Supplier;

/** Makes the analyzer's errors, all of which have a position. */
final class Errors {
    private Errors() {}

    static NyalaException invalid(Position position, String detail) {
        return new NyalaException(ErrorCode.INVALID_QUERY, position, detail);
    }

    static NyalaException mismatch(Position position, String detail) {
        return new NyalaException(ErrorCode.TYPE_MISMATCH, position, detail);
    }

    static NyalaException ambiguous(Position position, String detail) {
        return new NyalaException(ErrorCode.AMBIGUOUS_NAME, position, detail);
    }

    static NyalaException unsupported(Position position, String feature) {
        return new NyalaException(ErrorCode.NOT_SUPPORTED, position, feature + " is not supported");
    }

    /** Calls code that knows no positions, and places its failure. */
    static <T> T at(Position position, Supplier<T> work) {
        try {
            return work.get();
        } catch (NyalaException failure) {
            throw failure.at(position);
        }
    }

    static String count(int count, String noun) {
        return count + " " + noun + (count == 1 ? "" : "s");
    }
}
