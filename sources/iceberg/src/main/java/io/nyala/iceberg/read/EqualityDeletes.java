package io.nyala.iceberg.read;

import io.nyala.columns.BatchSelector;
import io.nyala.columns.FlatVector;
import io.nyala.columns.LongVector;
import io.nyala.columns.StructVector;
import io.nyala.columns.VectorHasher;
import io.nyala.iceberg.PieceDetail;
import io.nyala.iceberg.PieceDetail.KeyDeletes;
import io.nyala.storage.format.FileFormat;
import io.nyala.storage.format.ScanFiles;
import io.nyala.storage.scan.FileRange;
import java.time.ZoneOffset;
import java.util.Arrays;
import java.util.function.LongConsumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.iceberg.Schema;
import org.apache.iceberg.SchemaParser;

/** Equality deletes that compare the same fields. They are all read when first needed. Any thread may call it. */
final class EqualityDeletes {
    private final TableFiles table;
    private final KeyDeletes deletes;
    private final Schema schema;
    private final DeletedKeys keys = new DeletedKeys();
    private int filesRead;

    EqualityDeletes(TableFiles table, KeyDeletes deletes) {
        this.table = table;
        this.deletes = deletes;
        schema = SchemaParser.fromJson(deletes.schemaJson());
    }

    /** Shows a piece's data files as having only the compared fields. */
    FileFormat keysOf(FileFormat stored, PieceDetail piece) {
        return table.data(stored, schema, piece, ZoneOffset.UTC);
    }

    /** Blocks, and tells the position of each row of the range that a later delete names. */
    void find(FileRange range, long sequence, ScanFiles files, LongConsumer deleted) {
        load(files);
        BatchSelector selector = new BatchSelector(schema.columns().size() + 1);
        VectorHasher hasher = new VectorHasher();
        // A key that is read as NULL for its range is rightly found in no delete, unless one has a NULL.
        table.read(
                range,
                schema,
                /* isExact= */ keys.hasNulls(),
                files,
                batch -> {
                    FlatVector[] columns = selector.flatten(batch);
                    FlatVector[] key = scalars(columns);
                    long[] positions = ((LongVector) columns[columns.length - 1]).values();
                    long[] hashes = hasher.hash(batch.size(), key);
                    for (int row = 0; row < batch.size(); row++) {
                        if (keys.lastDeletion(key, row, hashes[row]) > sequence) {
                            deleted.accept(positions[row]);
                        }
                    }
                });
    }

    /** A load that found no memory is tried again, and goes on where it was. */
    private synchronized void load(ScanFiles files) {
        for (; filesRead < deletes.files().size(); filesRead++) {
            PieceDetail.Deletes file = deletes.files().get(filesRead);
            BatchSelector selector = new BatchSelector(schema.columns().size() + 1);
            table.readDeletes(
                    file,
                    schema,
                    files,
                    batch -> keys.add(scalars(selector.flatten(batch)), file.sequence(), files.memory()));
        }
    }

    /** Without the last column, which has the positions. */
    private static FlatVector[] scalars(FlatVector[] columns) {
        return Arrays.stream(columns, 0, columns.length - 1)
                .flatMap(EqualityDeletes::scalars)
                .toArray(FlatVector[]::new);
    }

    private static Stream<FlatVector> scalars(FlatVector vector) {
        return vector instanceof StructVector struct
                ? IntStream.range(0, struct.fields().size())
                        .mapToObj(struct::field)
                        .flatMap(EqualityDeletes::scalars)
                : Stream.of(vector);
    }
}
