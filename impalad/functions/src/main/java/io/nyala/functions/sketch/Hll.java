package io.nyala.functions.sketch;

import io.nyala.functions.call.Text;
import java.nio.ByteBuffer;
import java.util.function.Function;
import org.apache.datasketches.hll.HllSketch;
import org.apache.datasketches.hll.HllUnion;
import org.apache.datasketches.hll.TgtHllType;

/** A HyperLogLog sketch of 4,096 buckets, serialized with four bits for each. */
public final class Hll extends DistinctSketch {
    private static final String KIND = "HLL";
    private static final int LOG_BUCKETS = 12;

    private final HllUnion union = new HllUnion(LOG_BUCKETS);

    public Hll() {
        super(KIND);
    }

    static <T> T read(Text serialized, Function<HllSketch, T> reader) {
        return reading(KIND, () -> reader.apply(heapify(serialized.toBytes())));
    }

    private static HllSketch heapify(byte[] serialized) {
        return HllSketch.heapify(Headers.ofHll(serialized));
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
        union.update(heapify(serialized));
    }

    @Override
    byte[] serialize() {
        return union.getResult(TgtHllType.HLL_4).toCompactByteArray();
    }

    @Override
    public double estimate() {
        return union.getEstimate();
    }

    @Override
    public boolean isEmpty() {
        return union.isEmpty();
    }

    @Override
    public long heapBytes() {
        return OVERHEAD_BYTES + union.getUpdatableSerializationBytes();
    }
}
