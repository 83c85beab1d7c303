package io.nyala.hudi.read;

import io.nyala.hudi.Details;
import io.nyala.metadata.filesystem.FileSystems;
import io.nyala.metadata.type.Field;
import io.nyala.metadata.type.SqlType;
import io.nyala.proto.SourceProto.SourceKind;
import io.nyala.storage.format.FileFormat;
import io.nyala.storage.format.ScanFiles;
import io.nyala.storage.orc.OrcFormat;
import io.nyala.storage.parquet.ParquetFormat;
import io.nyala.storage.scan.Storage;
import io.nyala.storage.source.SourceAccess;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Collectors;

/** Hudi tables on the executors. */
public final class HudiAccess implements SourceAccess {
    /** Named in META-INF/services. */
    public static final class Provider implements SourceAccess.Provider {
        @Override
        public SourceKind kind() {
            return SourceKind.HUDI;
        }

        @Override
        public SourceAccess open(FileSystems fileSystems, Storage storage) {
            return new HudiAccess(new Merges(fileSystems, storage));
        }
    }

    private final Merges merges;

    private HudiAccess(Merges merges) {
        this.merges = merges;
    }

    @Override
    public Reader reader(Reading scan) {
        List<Field> columns = scan.spec().dataColumns();
        ParquetFormat parquet = new ParquetFormat(columns.stream()
                .filter(column -> holds(column.type(), SqlType.BIGINT) && !holds(column.type(), SqlType.TIMESTAMP))
                .map(Field::name)
                .collect(Collectors.toUnmodifiableSet()));
        return (serde, detail) -> {
            FileFormat stored = serde.format() == io.nyala.metadata.table.FileFormat.ORC ? OrcFormat.INSTANCE : parquet;
            if (detail.isEmpty()) {
                return stored;
            }
            Function<ScanFiles, Merge> merge = files -> merges.of(new MergeTask(
                    Details.decode(scan.detail(), Details.Table.class),
                    Details.decode(detail, Details.Slice.class),
                    columns,
                    scan.spec().options(),
                    files));
            return serde.format().hasFooters() ? new MergedBase(stored, merge) : new MergedLogs(merge);
        };
    }

    /** Hudi's sync declares a timestamp as the BIGINT that is stored, unless it is told otherwise. */
    private static boolean holds(SqlType type, SqlType scalar) {
        return type.equals(scalar) || type.fields().stream().anyMatch(part -> holds(part.type(), scalar));
    }
}
