package io.nyala.functions.aggregate;

import io.nyala.columns.BytesVector;
import io.nyala.columns.DoubleVector;
import io.nyala.columns.FlatVector;
import io.nyala.columns.Layout;
import io.nyala.columns.LongVector;
import io.nyala.columns.NestedVector;
import io.nyala.columns.WideVector;
import io.nyala.functions.call.Text;
import io.nyala.functions.call.Timestamp;
import io.nyala.functions.hash.Crc;
import io.nyala.functions.hash.Murmur2;
import io.nyala.functions.hash.ValueImage;
import io.nyala.metadata.type.SqlType;

/** Hashes a row as Impala's estimates of distinct values do, so that they come out the same. */
final class RowHasher {
    private static final long SEED = 0xcbf29ce484222325L;

    private final ValueImage image;
    private final boolean ofTimestamps;
    private final Timestamp time = new Timestamp();
    private byte[] data = new byte[0];
    private int start;
    private int length;

    RowHasher(SqlType type) {
        image = new ValueImage(type);
        ofTimestamps = type.equals(SqlType.TIMESTAMP);
    }

    RowHasher load(FlatVector vector, int row) {
        switch (vector) {
            case LongVector longs -> load(image.of(longs.values()[row], 0));
            case DoubleVector doubles -> {
                // Both zeros are one value, and so are all NaNs.
                double value = doubles.values()[row];
                load(image.of(Double.isNaN(value) ? Double.NaN : value + 0.0));
            }
            case WideVector times
            when ofTimestamps -> {
                time.load(times.highs()[row], times.lows()[row]);
                load(image.of(time));
            }
            case WideVector wide -> load(image.of(wide.lows()[row], wide.highs()[row]));
            case BytesVector bytes -> {
                data = bytes.data();
                start = bytes.starts()[row];
                length = bytes.lengths()[row];
            }
            case NestedVector _ -> throw Layout.notScalar();
        }
        return this;
    }

    private void load(Text bytes) {
        data = bytes.data();
        length = bytes.length();
    }

    long murmur() {
        return Murmur2.hash(data, start, length, SEED);
    }

    /** A timestamp's time and day are hashed one after the other. */
    int crc(int seed) {
        return ofTimestamps
                ? Crc.hash(data, Long.BYTES, Integer.BYTES, Crc.hash(data, 0, Long.BYTES, seed))
                : Crc.hash(data, start, length, seed);
    }
}
