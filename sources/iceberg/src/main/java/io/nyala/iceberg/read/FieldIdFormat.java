package io.nyala.iceberg.read;

import io.nyala.storage.format.ColumnStatistics;
import io.nyala.storage.format.FileColumn;
import io.nyala.storage.format.FileFooter;
import io.nyala.storage.format.FileFormat;
import io.nyala.storage.format.LoadRequest;
import io.nyala.storage.format.ReadOptions;
import io.nyala.storage.format.RowGroup;
import io.nyala.storage.format.RowGroupData;
import io.nyala.storage.format.ScanFiles;
import io.nyala.storage.io.ByteRange;
import io.nyala.storage.io.DataFile;
import io.nyala.storage.io.FileInput;
import java.time.ZoneOffset;
import java.util.List;
import java.util.function.Function;
import org.apache.iceberg.mapping.NameMapping;

/**
 * Files whose columns go by the names that their ids have in a table. Their own footers stay in the shared cache.
 *
 * @param names for a file without ids
 */
record FieldIdFormat(FileFormat stored, ColumnResolver resolver, Function<List<FileColumn>, NameMapping> names)
        implements FileFormat {
    @Override
    public String name() {
        return stored.name();
    }

    @Override
    public FileFooter readFooter(FileInput input) {
        return stored.readFooter(input);
    }

    @Override
    public FileFooter open(DataFile file, ScanFiles files) {
        FileFooter footer = stored.open(file, files);
        List<FileColumn> columns = footer.columns();
        boolean hasIds = columns.stream().anyMatch(column -> column.id() != FileColumn.NO_ID);
        return new FileFooter(
                resolver.resolve(columns, hasIds ? null : names.apply(columns).asMappedFields()),
                footer.rowGroups().stream().<RowGroup>map(InUtc::new).toList(),
                footer.retainedBytes());
    }

    /** The table's types say which timestamps are instants, so neither a file nor an option may shift any. */
    private record InUtc(RowGroup stored) implements RowGroup {
        private static ReadOptions plain(ReadOptions options) {
            return new ReadOptions(ZoneOffset.UTC, false, false, false, options.abortOnError());
        }

        @Override
        public long rowCount() {
            return stored.rowCount();
        }

        @Override
        public ByteRange extent() {
            return stored.extent();
        }

        @Override
        public ColumnStatistics statistics(int column, ReadOptions options) {
            return stored.statistics(column, plain(options));
        }

        @Override
        public ColumnStatistics fieldStatistics(int column, List<Integer> parts, ReadOptions options) {
            return stored.fieldStatistics(column, parts, plain(options));
        }

        @Override
        public RowGroupData load(LoadRequest request) {
            return stored.load(new LoadRequest(
                    request.input(),
                    request.projections(),
                    request.constraints(),
                    request.skipped(),
                    plain(request.options()),
                    request.warnings()));
        }
    }
}
