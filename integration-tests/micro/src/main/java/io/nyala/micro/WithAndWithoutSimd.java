package io.nyala.micro;

import io.nyala.columns.Simd;
import io.nyala.storage.io.Buffers;
import io.nyala.storage.io.Bytes;
import java.io.ByteArrayOutputStream;
import java.util.Arrays;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Setup;

/** A benchmark that runs once with the Vector API and once on the plain loops, each time in a new JVM. */
public abstract class WithAndWithoutSimd extends PerRow {
    @Param({"true", "false"})
    public boolean simd;

    @Setup
    public final void chooseLoops() {
        System.setProperty(Simd.PROPERTY, Boolean.toString(simd));
        if (Simd.IS_ON != simd) {
            throw new IllegalStateException("each choice needs a JVM of its own");
        }
    }

    /** A run of an encoding, as its header and a random body. */
    protected final void addRun(ByteArrayOutputStream runs, int bodyLength, int... header) {
        Arrays.stream(header).forEach(runs::write);
        random.ints(bodyLength).forEach(runs::write);
    }

    protected static Bytes padded(ByteArrayOutputStream runs) {
        return new Bytes(Arrays.copyOf(runs.toByteArray(), runs.size() + Buffers.PADDING), 0, runs.size());
    }
}
