package io.nyala.server.exchange;

import io.nyala.columns.Batch;
import io.nyala.columns.wire.BatchCodec;
import org.jspecify.annotations.Nullable;

/** Encodes the batches of one sender. It remembers the last, so that a broadcast encodes once for all receivers. */
public final class BatchEncoder {
    private volatile @Nullable Encoded last;

    @SuppressWarnings("ReferenceEquality") // A broadcast hands the very same batch to each sink.
    byte[] encode(Batch batch) {
        Encoded encoded = last;
        if (encoded == null || encoded.batch != batch) {
            encoded = new Encoded(batch);
            last = encoded;
        }
        return encoded.bytes;
    }

    private static final class Encoded {
        final Batch batch;
        final byte[] bytes;

        Encoded(Batch batch) {
            this.batch = batch;
            bytes = BatchCodec.encode(batch);
        }
    }
}
