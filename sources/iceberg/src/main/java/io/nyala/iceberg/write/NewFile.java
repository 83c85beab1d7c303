package io.nyala.iceberg.write;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.nyala.columns.FlatVector;
import io.nyala.columns.memory.MemoryTracker;
import io.nyala.iceberg.Details;
import io.nyala.iceberg.Receipt;
import io.nyala.iceberg.WriteSettings;
import io.nyala.metadata.error.ErrorCode;
import io.nyala.metadata.error.NyalaException;
import io.nyala.metadata.filesystem.FileErrors;
import io.nyala.storage.write.EncoderOptions;
import io.nyala.storage.write.FileEncoder;
import io.nyala.storage.write.StagedFile;
import io.nyala.storage.write.orc.OrcEncoder;
import io.nyala.storage.write.parquet.ParquetEncoder;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import org.apache.iceberg.MetricsConfig;
import org.apache.iceberg.PartitionSpec;
import org.apache.iceberg.Schema;
import org.apache.iceberg.types.Types.NestedField;
import org.jspecify.annotations.Nullable;

/** A data file or a delete file while it is written. Calls block while its store is behind. */
final class NewFile {
    private static final long MIN_ROW_GROUP_BYTES = 1 << 20;
    private static final int SHARE_OF_HEADROOM = 8;
    private static final double UNUSED_FALSE_POSITIVE_RATE = 0.01;
    private static final long SECONDS_TO_STOP = 10;

    private final Plan plan;
    private final StagedFile bytes;
    private final MemoryTracker memory;
    private final List<FieldBounds> fields;
    private @Nullable FileEncoder encoder;
    private long rows;

    /** @param deletesFrom as in {@link Receipt} */
    record Plan(
            String path,
            WriteSettings settings,
            PartitionSpec spec,
            Partition partition,
            @Nullable String deletesFrom,
            MetricsConfig metrics) {}

    /** @param memory for its encoder alone */
    NewFile(Plan plan, Schema schema, StagedFile bytes, MemoryTracker memory) {
        this.plan = plan;
        this.bytes = bytes;
        this.memory = memory;
        fields = Scalar.allOf(schema).stream()
                .flatMap(scalar ->
                        FieldBounds.of(
                                scalar,
                                plan.metrics()
                                        .columnMode(schema.findColumnName(
                                                scalar.field().fieldId())))
                                .stream())
                .toList();
        WriteSettings settings = plan.settings();
        long rowGroupBytes = Math.min(
                settings.rowGroupBytes(), Math.max(MIN_ROW_GROUP_BYTES, memory.headroom() / SHARE_OF_HEADROOM));
        EncoderOptions options = new EncoderOptions(
                settings.compression(), settings.fileBytes(), rowGroupBytes, Map.of(), UNUSED_FALSE_POSITIVE_RATE);
        try {
            encoder = switch (settings.format()) {
                case ORC -> new OrcEncoder(StoredValues.describe(schema), options, bytes, memory);
                case AVRO -> new AvroEncoder(schema, options, bytes);
                default -> new ParquetEncoder(StoredValues.describe(schema), options, bytes, memory);
            };
        } catch (IOException | RuntimeException e) {
            abandon();
            throw FileErrors.translate("write", plan.path(), e);
        }
    }

    Partition partition() {
        return plan.partition();
    }

    void write(FlatVector[] columns) {
        try {
            requireNonNull(encoder).write(columns);
        } catch (IOException e) {
            throw FileErrors.translate("write", plan.path(), e);
        }
        fields.forEach(field -> field.add(columns));
        rows += columns[0].size();
        awaitStore();
    }

    boolean isFull() {
        return requireNonNull(encoder).isFull();
    }

    /** It is stored only after {@link #awaitStore}. */
    Receipt finish() {
        try {
            requireNonNull(encoder).finish();
        } catch (IOException e) {
            throw FileErrors.translate("write", plan.path(), e);
        }
        encoder = null;
        memory.close();
        bytes.close();
        List<byte @Nullable []> partition = new ArrayList<>();
        for (NestedField field : plan.spec().partitionType().fields()) {
            partition.add(
                    Details.bytesOf(field.type(), plan.partition().values().get(partition.size())));
        }
        return new Receipt(
                plan.path(),
                plan.settings().format(),
                bytes.length(),
                rows,
                plan.deletesFrom(),
                partition,
                fields.stream().map(FieldBounds::summary).toList());
    }

    void awaitStore() {
        try {
            CompletableFuture<?> store = bytes.backPressure();
            if (store != null) {
                store.get();
            }
        } catch (ExecutionException | CompletionException e) {
            throw NyalaException.from(requireNonNullElse(e.getCause(), e));
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new NyalaException(ErrorCode.CANCELLED, "interrupted while writing " + plan.path(), e);
        }
    }

    /** Waits a little for the writing to stop, or the file could appear after it has been deleted. */
    void abandon() {
        var _ = bytes.abandoned()
                .completeOnTimeout(true, SECONDS_TO_STOP, TimeUnit.SECONDS)
                .join();
    }
}
