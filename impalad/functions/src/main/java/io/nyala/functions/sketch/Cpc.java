package io.nyala.functions.sketch;

import io.nyala.functions.call.Text;
import java.nio.ByteBuffer;
import java.util.function.Function;
import org.apache.datasketches.cpc.CpcSketch;
import org.apache.datasketches.cpc.CpcUnion;
import org.jspecify.annotations.Nullable;

/** A Compressed Probabilistic Counting sketch of 2,048 slots. */
public final class Cpc extends DistinctSketch {
    private static final String KIND = "CPC";
    private static final int LOG_SLOTS = 11;

    private final CpcSketch values = new CpcSketch(LOG_SLOTS);
    // A union estimates less well than a sketch that saw every value itself, so there is none until it is needed.
    private @Nullable CpcUnion union;

    public Cpc() {
        super(KIND);
    }

    static <T> T read(Text serialized, Function<CpcSketch, T> reader) {
        return reading(KIND, () -> reader.apply(heapify(serialized.toBytes())));
    }

    private static CpcSketch heapify(byte[] serialized) {
        return CpcSketch.heapify(Headers.ofCpc(serialized));
    }

    @Override
    void add(long value) {
        values.update(value);
    }

    @Override
    void add(double value) {
        values.update(value);
    }

    @Override
    void add(ByteBuffer value) {
        values.update(value);
    }

    @Override
    void takeIn(byte[] serialized) {
        if (union == null) {
            union = new CpcUnion(LOG_SLOTS);
        }
        union.update(heapify(serialized));
    }

    private CpcSketch whole() {
        if (union == null) {
            return values;
        }
        union.update(values);
        return union.getResult();
    }

    @Override
    byte[] serialize() {
        return whole().toByteArray();
    }

    @Override
    public double estimate() {
        return whole().getEstimate();
    }

    @Override
    public boolean isEmpty() {
        return reading(KIND, this::whole).isEmpty();
    }

    /** At most a byte and an exception for each slot, and a long more in a union. */
    @Override
    public long heapBytes() {
        return OVERHEAD_BYTES + ((union == null ? 2L : 2L + Long.BYTES) << LOG_SLOTS);
    }
}
