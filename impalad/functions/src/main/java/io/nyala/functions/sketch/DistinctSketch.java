package io.nyala.functions.sketch;

import io.nyala.columns.BytesVector;
import io.nyala.columns.DoubleVector;
import io.nyala.columns.FlatVector;
import io.nyala.columns.LongVector;
import java.nio.ByteBuffer;

/** A sketch of distinct values. It hashes integers as longs and FLOATs as doubles, and ignores empty strings. */
public abstract class DistinctSketch extends Sketch {
    /** What the library's objects take beside their tables. */
    static final long OVERHEAD_BYTES = 256;

    DistinctSketch(String kind) {
        super(kind);
    }

    public final void add(FlatVector values, int row) {
        switch (values) {
            case LongVector longs -> add(longs.values()[row]);
            case DoubleVector doubles -> add(doubles.values()[row]);
            case BytesVector bytes -> add(ByteBuffer.wrap(bytes.data(), bytes.starts()[row], bytes.lengths()[row]));
            default -> throw new IllegalArgumentException("no sketch hashes values of the layout " + values.layout());
        }
    }

    abstract void add(long value);

    abstract void add(double value);

    abstract void add(ByteBuffer value);

    public abstract double estimate();
}
