package io.nyala.storage.orc;

import io.nyala.columns.Batch;
import io.nyala.columns.DoubleVector;
import io.nyala.columns.Vector;
import io.nyala.storage.encoding.LittleEndian;
import org.jspecify.annotations.Nullable;

/** FLOAT or DOUBLE, as little-endian IEEE 754. */
final class FloatingPointValues implements ValueDecoder {
    private final ChunkedStream data;
    private final int valueBytes;
    private final double[] values = new double[Batch.DEFAULT_SIZE];

    FloatingPointValues(ChunkedStream data, int valueBytes) {
        this.data = data;
        this.valueBytes = valueBytes;
    }

    @Override
    public Vector next(int count, int @Nullable [] picks, int size, boolean @Nullable [] nulls) {
        int start = data.take((long) count * valueBytes);
        byte[] bytes = data.buffer();
        if (valueBytes == Float.BYTES) {
            for (int i = 0; i < size; i++) {
                int index = picks == null ? i : picks[i];
                values[i] = Float.intBitsToFloat(LittleEndian.intAt(bytes, start + index * Float.BYTES));
            }
        } else {
            for (int i = 0; i < size; i++) {
                int index = picks == null ? i : picks[i];
                values[i] = Double.longBitsToDouble(LittleEndian.longAt(bytes, start + index * Double.BYTES));
            }
        }
        return new DoubleVector(values, nulls, size);
    }

    @Override
    public void skip(long count) {
        data.skip(Math.multiplyExact(count, valueBytes));
    }

    @Override
    public void seek(Positions positions) {
        data.seek(positions);
    }
}
