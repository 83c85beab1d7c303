package io.nyala.functions.sketch;

import io.nyala.columns.DoubleVector;
import io.nyala.columns.FlatVector;
import io.nyala.functions.call.Text;
import java.lang.foreign.MemorySegment;
import java.util.function.Function;
import org.apache.datasketches.kll.KllFloatsSketch;

/** A KLL sketch of the distribution of FLOATs, with k = 200. */
public final class Kll extends Sketch {
    private static final String KIND = "KLL";

    private final KllFloatsSketch sketch = KllFloatsSketch.newHeapInstance();

    public Kll() {
        super(KIND);
    }

    static <T> T read(Text serialized, Function<KllFloatsSketch, T> reader) {
        return reading(KIND, () -> reader.apply(heapify(serialized.toBytes())));
    }

    private static KllFloatsSketch heapify(byte[] serialized) {
        return KllFloatsSketch.heapify(MemorySegment.ofArray(Headers.ofKll(serialized)));
    }

    public void add(FlatVector values, int row) {
        sketch.update((float) ((DoubleVector) values).values()[row]);
    }

    @Override
    void takeIn(byte[] serialized) {
        sketch.merge(heapify(serialized));
    }

    @Override
    byte[] serialize() {
        return sketch.toByteArray();
    }

    @Override
    public boolean isEmpty() {
        return sketch.isEmpty();
    }

    /** It keeps little more than 3k values. */
    @Override
    public long heapBytes() {
        return (sketch.isEstimationMode() ? 4L : 2L) * KllFloatsSketch.DEFAULT_K * Float.BYTES;
    }
}
