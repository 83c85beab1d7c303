package io.nyala.functions.scalar;

import io.nyala.functions.call.Scalar;
import io.nyala.metadata.error.ErrorCode;
import io.nyala.metadata.error.NyalaException;
import java.util.concurrent.ThreadLocalRandom;

/** Random numbers. A seed gives Impala's sequence, on each thread that evaluates the call. */
public final class RandomNumbers {
    private RandomNumbers() {}

    /** O'Neill's PCG32 generator, with its default stream. */
    public static final class Sequence {
        private static final long MULTIPLIER = 6_364_136_223_846_793_005L;
        private static final long INCREMENT = 1_442_695_040_888_963_407L;

        private boolean started;
        private long seed;
        private long state;

        private double next(long rowSeed) {
            if (!started) {
                started = true;
                seed = rowSeed;
                state = (Integer.toUnsignedLong((int) seed) + INCREMENT) * MULTIPLIER + INCREMENT;
            } else if (rowSeed != seed) {
                throw new NyalaException(ErrorCode.INVALID_VALUE, "the seed of rand() must be a constant");
            }
            double low = nextBits();
            return Math.min((low + nextBits() * 0x1p32) * 0x1p-64, Math.nextDown(1.0));
        }

        private double nextBits() {
            int bits = Integer.rotateRight((int) (((state >>> 18) ^ state) >>> 27), (int) (state >>> 59));
            state = state * MULTIPLIER + INCREMENT;
            return (double) Integer.toUnsignedLong(bits);
        }
    }

    @Scalar(
            name = {"rand", "random"},
            deterministic = false,
            doc = "A random number from 0 up to 1. A constant seed makes each thread's sequence repeatable.",
            example = "floor(rand()) -> 0")
    public static double rand() {
        return ThreadLocalRandom.current().nextDouble();
    }

    @Scalar(
            name = {"rand", "random"},
            deterministic = false)
    public static double rand(long seed, Sequence sequence) {
        return sequence.next(seed);
    }
}
