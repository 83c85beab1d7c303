package io.nyala.storage.source;

import io.nyala.columns.Batch;
import io.nyala.metadata.table.VirtualColumn;
import io.nyala.metadata.type.Field;
import io.nyala.storage.format.ReadOptions;
import io.nyala.storage.format.ScanFiles;
import io.nyala.storage.scan.ColumnMatching;
import io.nyala.storage.scan.FileRange;
import io.nyala.storage.scan.ScanSpec;
import io.nyala.storage.scan.Scanner;
import io.nyala.storage.scan.Storage;
import io.nyala.storage.scan.TableScan;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.IntStream;

/** Reads a whole file on the calling thread, for a format that must know its rows before it gives others. */
public final class SideScan {
    private SideScan() {}

    /** Blocks. Batches are borrowed and come in any order, so their last column is each row's position in the file. */
    public static void read(
            Storage storage,
            FileRange file,
            List<Field> columns,
            ReadOptions options,
            ScanFiles files,
            Consumer<Batch> rows) {
        List<Integer> positions =
                new ArrayList<>(IntStream.range(0, columns.size()).boxed().toList());
        positions.add(columns.size() + List.of(VirtualColumn.values()).indexOf(VirtualColumn.FILE_POSITION));
        ScanSpec spec = new ScanSpec(
                columns,
                List.of(),
                positions,
                IntStream.range(0, positions.size()).boxed().toList(),
                ColumnMatching.NAME,
                options);
        try (TableScan scan = storage.scan(spec, List.of(file), files.memory());
                Scanner scanner = scan.newScanner()) {
            while (!scanner.isFinished()) {
                // The next call says why it failed.
                var _ = scanner.ready().exceptionally(_ -> null).join();
                Batch batch = scanner.next();
                if (batch != null) {
                    rows.accept(batch);
                }
            }
        }
    }
}
