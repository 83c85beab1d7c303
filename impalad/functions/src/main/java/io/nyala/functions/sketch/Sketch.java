package io.nyala.functions.sketch;

import io.nyala.columns.BytesVector;
import io.nyala.columns.FlatVector;
import io.nyala.metadata.error.ErrorCode;
import io.nyala.metadata.error.NyalaException;
import java.util.Arrays;
import java.util.function.Supplier;

/** A sketch that grows by taking in serialized ones of its kind. */
public abstract class Sketch {
    private final String kind;

    Sketch(String kind) {
        this.kind = kind;
    }

    /** Runs the library on bytes from a user, for which it has many ways to fail. */
    static <T> T reading(String kind, Supplier<T> work) {
        try {
            return work.get();
        } catch (RuntimeException | AssertionError e) {
            throw new NyalaException(ErrorCode.INVALID_VALUE, "the value is not a serialized " + kind + " sketch", e);
        }
    }

    public final void merge(FlatVector sketches, int row) {
        BytesVector bytes = (BytesVector) sketches;
        merge(Arrays.copyOfRange(bytes.data(), bytes.starts()[row], bytes.starts()[row] + bytes.lengths()[row]));
    }

    public final void merge(byte[] serialized) {
        if (serialized.length > 0) {
            reading(kind, () -> {
                takeIn(serialized);
                return this;
            });
        }
    }

    public final byte[] toBytes() {
        return reading(kind, this::serialize);
    }

    abstract void takeIn(byte[] serialized);

    abstract byte[] serialize();

    /** Whether it has seen nothing, and so counts as NULL. */
    public abstract boolean isEmpty();

    /** About how much memory it holds. */
    public abstract long heapBytes();
}
