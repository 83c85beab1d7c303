package io.nyala.storage.parquet;

import io.nyala.columns.Batch;
import io.nyala.columns.Value;
import io.nyala.columns.memory.MemoryAccount;
import io.nyala.metadata.filesystem.FileSystems;
import io.nyala.metadata.type.Field;
import io.nyala.storage.format.ReadOptions;
import io.nyala.storage.io.DataFile;
import io.nyala.storage.scan.ColumnMatching;
import io.nyala.storage.scan.FileRange;
import io.nyala.storage.scan.RowFilter;
import io.nyala.storage.scan.ScanSpec;
import io.nyala.storage.scan.Scanner;
import io.nyala.storage.scan.Storage;
import io.nyala.storage.scan.TableScan;
import java.net.InetAddress;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.apache.hadoop.conf.Configuration;

/** Runs scans to their end, and collects the rows. */
public final class TestScans {
    public static final Storage STORAGE =
            new Storage(new FileSystems(new Configuration()), InetAddress.getLoopbackAddress());

    private TestScans() {}

    public record Filter(int column, Predicate<Value> test, boolean isOptional, boolean canFail) implements RowFilter {
        public Filter(int column, Predicate<Value> test) {
            this(column, test, false, false);
        }

        @Override
        public int[] columns() {
            return new int[] {column};
        }

        @Override
        public int select(Batch batch, int[] rows) {
            int count = 0;
            for (int row = 0; row < batch.size(); row++) {
                if (test.test(batch.column(column).valueAt(row))) {
                    rows[count++] = row;
                }
            }
            return count;
        }
    }

    static ScanSpec allOf(List<Field> fields) {
        return allOf(fields, ColumnMatching.NAME_THEN_POSITION, ReadOptions.DEFAULT);
    }

    static ScanSpec allOf(List<Field> fields, ColumnMatching matching, ReadOptions options) {
        List<Integer> all = IntStream.range(0, fields.size()).boxed().toList();
        return new ScanSpec(fields, List.of(), all, all, matching, options);
    }

    static TableScan scan(DataFile file, ScanSpec spec) {
        return scan(file, spec, MemoryAccount.UNCOUNTED);
    }

    static TableScan scan(DataFile file, ScanSpec spec, MemoryAccount memory) {
        return STORAGE.scan(spec, List.of(FileRange.whole(file, ParquetFormat.INSTANCE)), memory);
    }

    public static List<List<Value>> rows(TableScan scan, RowFilter... filters) {
        List<List<Value>> rows = new ArrayList<>();
        try (Scanner scanner = scan.newScanner()) {
            Arrays.stream(filters).forEach(scanner::addFilter);
            while (!scanner.isFinished()) {
                scanner.ready().handle((_, _) -> true).join();
                Batch batch = scanner.next();
                for (int i = 0; batch != null && i < batch.size(); i++) {
                    int row = i;
                    rows.add(Arrays.stream(batch.columns())
                            .map(column -> column.valueAt(row))
                            .toList());
                }
            }
        }
        return rows;
    }
}
