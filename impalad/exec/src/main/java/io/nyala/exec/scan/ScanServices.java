package io.nyala.exec.scan;

import io.nyala.columns.Value;
import io.nyala.columns.memory.MemoryAccount;
import io.nyala.metadata.error.ErrorCode;
import io.nyala.metadata.error.NyalaException;
import io.nyala.metadata.filesystem.FileSystems;
import io.nyala.metadata.table.TextLayout;
import io.nyala.metadata.type.Field;
import io.nyala.metadata.type.SqlType;
import io.nyala.proto.PlanProto.ExecutionOptions;
import io.nyala.proto.PlanProto.Scan;
import io.nyala.proto.PlanProto.ScanRange;
import io.nyala.storage.format.FileFormat;
import io.nyala.storage.format.ReadOptions;
import io.nyala.storage.io.ByteRange;
import io.nyala.storage.io.DataFile;
import io.nyala.storage.orc.OrcFormat;
import io.nyala.storage.parquet.ParquetFormat;
import io.nyala.storage.scan.ColumnMatching;
import io.nyala.storage.scan.FileRange;
import io.nyala.storage.scan.ScanSpec;
import io.nyala.storage.scan.Storage;
import io.nyala.storage.scan.TableScan;
import io.nyala.storage.text.TextFormat;
import java.net.InetAddress;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.List;

/** A daemon's storage layer, in the terms of the plan. All queries share one, and with it buffers and cached footers. */
public final class ScanServices {
    private final Storage storage;
    private final FileSystems fileSystems;

    /** Bytes that come from a DataNode at {@code ownAddress} count as local. */
    public ScanServices(FileSystems fileSystems, InetAddress ownAddress) {
        storage = new Storage(fileSystems, ownAddress);
        this.fileSystems = fileSystems;
    }

    public FileSystems fileSystems() {
        return fileSystems;
    }

    TableScan open(Scan scan, List<ScanRange> ranges, ExecutionOptions options, MemoryAccount memory) {
        ScanSpec spec = new ScanSpec(
                scan.getDataColumnsList().stream().map(Field::fromProto).toList(),
                scan.getPartitionColumnsList().stream().map(Field::fromProto).toList(),
                scan.getColumnsList(),
                SqlType.fromProto(scan.getColumnTypesList()),
                scan.getOutputsList(),
                matching(ranges, options),
                new ReadOptions(
                        timeZone(options.getTimeZone()),
                        options.getConvertLegacyHiveTimestamps(),
                        options.getPreferTwoLevelLists()));
        return storage.scan(
                spec,
                ranges.stream().map(range -> fileRange(range, spec, options)).toList(),
                memory);
    }

    private static FileRange fileRange(ScanRange range, ScanSpec spec, ExecutionOptions options) {
        FileFormat format = switch (range.getFormat()) {
            case ORC -> OrcFormat.INSTANCE;
            case PARQUET -> ParquetFormat.INSTANCE;
            case TEXT ->
                new TextFormat(
                        TextLayout.fromProto(range.getTextLayout()), spec.dataColumns(), options.getAbortOnError());
            case UNRECOGNIZED ->
                throw new NyalaException(
                        ErrorCode.NOT_SUPPORTED, "this executor does not know the format of " + range.getPath());
        };
        return new FileRange(
                new DataFile(range.getPath(), range.getFileLength(), range.getModificationTime()),
                format,
                new ByteRange(range.getOffset(), range.getLength()),
                range.getPartitionValuesList().stream().map(Value::fromProto).toList());
    }

    private static ColumnMatching matching(List<ScanRange> ranges, ExecutionOptions options) {
        List<ExecutionOptions.SchemaResolution> wanted = ranges.stream()
                .filter(range -> range.getFormat() != ScanRange.Format.TEXT)
                .map(range -> range.getFormat() == ScanRange.Format.ORC
                        ? options.getOrcSchemaResolution()
                        : options.getParquetSchemaResolution())
                .distinct()
                .toList();
        if (wanted.size() > 1) {
            throw new NyalaException(
                    ErrorCode.NOT_SUPPORTED,
                    "a table of both ORC and Parquet files needs ORC_SCHEMA_RESOLUTION and"
                            + " PARQUET_FALLBACK_SCHEMA_RESOLUTION to be the same");
        }
        return wanted.isEmpty() ? ColumnMatching.NAME_THEN_POSITION : matching(wanted.getFirst());
    }

    private static ColumnMatching matching(ExecutionOptions.SchemaResolution resolution) {
        return switch (resolution) {
            case NAME -> ColumnMatching.NAME;
            case POSITION -> ColumnMatching.POSITION;
            case NAME_THEN_POSITION, UNRECOGNIZED -> ColumnMatching.NAME_THEN_POSITION;
        };
    }

    private static ZoneId timeZone(String name) {
        return name.isEmpty() ? ZoneOffset.UTC : ZoneId.of(name, ZoneId.SHORT_IDS);
    }
}
