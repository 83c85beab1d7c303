package io.nyala.functions.sketch;

import io.nyala.functions.call.Text;
import java.lang.foreign.MemorySegment;
import java.nio.ByteBuffer;
import java.util.function.Function;
import org.apache.datasketches.theta.ThetaSetOperation;
import org.apache.datasketches.theta.ThetaSketch;
import org.apache.datasketches.theta.ThetaUnion;

/** A Theta sketch of 4,096 hashes. */
public final class Theta extends DistinctSketch {
    static final String KIND = "Theta";

    private final ThetaUnion union = ThetaSetOperation.builder().buildUnion();

    public Theta() {
        super(KIND);
    }

    static <T> T read(Text serialized, Function<ThetaSketch, T> reader) {
        return reading(KIND, () -> reader.apply(heapify(serialized.toBytes())));
    }

    static ThetaSketch heapify(byte[] serialized) {
        return ThetaSketch.heapify(MemorySegment.ofArray(Headers.ofTheta(serialized)));
    }

    @Override
    void add(long value) {
        union.update(value);
    }

    @Override
    void add(double value) {
        union.update(value);
    }

    @Override
    void add(ByteBuffer value) {
        union.update(value);
    }

    @Override
    void takeIn(byte[] serialized) {
        union.union(heapify(serialized));
    }

    @Override
    byte[] serialize() {
        return union.getResult().toByteArray();
    }

    @Override
    public double estimate() {
        return union.getResult().getEstimate();
    }

    @Override
    public boolean isEmpty() {
        return reading(KIND, union::getResult).isEmpty();
    }

    @Override
    public long heapBytes() {
        return OVERHEAD_BYTES + union.getCurrentBytes();
    }
}
