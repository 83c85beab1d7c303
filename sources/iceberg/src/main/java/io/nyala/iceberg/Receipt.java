package io.nyala.iceberg;

import java.nio.ByteBuffer;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.apache.iceberg.FileFormat;
import org.apache.iceberg.Metrics;
import org.jspecify.annotations.Nullable;

/**
 * A file that an executor has written.
 *
 * @param deletesFrom the data file whose positions it lists, or null if it is a data file itself
 * @param partition of a data file, by the spec that the table had when the statement was planned
 */
public record Receipt(
        String path,
        FileFormat format,
        long length,
        long rows,
        @Nullable String deletesFrom,
        List<byte @Nullable []> partition,
        List<FieldSummary> fields) {

    /** The metrics of a scalar. A bound is null if it is unknown or not wanted. */
    public record FieldSummary(
            int id, long nulls, @Nullable Long nans, byte @Nullable [] lower, byte @Nullable [] upper) {}

    public Metrics metrics() {
        return new Metrics(
                rows,
                null,
                byId(_ -> rows),
                byId(FieldSummary::nulls),
                byId(FieldSummary::nans),
                byId(field -> field.lower() == null ? null : ByteBuffer.wrap(field.lower())),
                byId(field -> field.upper() == null ? null : ByteBuffer.wrap(field.upper())));
    }

    private <T> Map<Integer, T> byId(Function<FieldSummary, @Nullable T> metric) {
        Map<Integer, T> known = new HashMap<>();
        for (FieldSummary field : fields) {
            T value = metric.apply(field);
            if (value != null) {
                known.put(field.id(), value);
            }
        }
        return known;
    }
}
