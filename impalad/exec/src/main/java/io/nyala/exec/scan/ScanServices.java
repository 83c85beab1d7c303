package io.nyala.exec.scan;

import io.nyala.columns.Value;
import io.nyala.columns.memory.MemoryAccount;
import io.nyala.metadata.acid.AcidPartition;
import io.nyala.metadata.error.ErrorCode;
import io.nyala.metadata.error.NyalaException;
import io.nyala.metadata.filesystem.FileSystems;
import io.nyala.metadata.table.Serde;
import io.nyala.metadata.type.Field;
import io.nyala.metadata.type.SqlType;
import io.nyala.proto.PlanProto.ExecutionOptions;
import io.nyala.proto.PlanProto.Scan;
import io.nyala.proto.PlanProto.ScanPartition;
import io.nyala.proto.PlanProto.ScanRange;
import io.nyala.proto.PlanProto.ScanRanges;
import io.nyala.proto.SourceProto.SourceKind;
import io.nyala.storage.Formats;
import io.nyala.storage.acid.AcidFormat;
import io.nyala.storage.format.FileFormat;
import io.nyala.storage.format.ReadOptions;
import io.nyala.storage.io.ByteRange;
import io.nyala.storage.io.DataFile;
import io.nyala.storage.io.IoSettings;
import io.nyala.storage.scan.ColumnMatching;
import io.nyala.storage.scan.FileRange;
import io.nyala.storage.scan.ScanSpec;
import io.nyala.storage.scan.Storage;
import io.nyala.storage.scan.TableScan;
import io.nyala.storage.source.SourceAccess;
import io.nyala.storage.source.SourceAccesses;
import java.net.InetAddress;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.List;
import java.util.stream.Stream;

/** A daemon's storage layer, in the terms of the plan. All queries share one, and with it buffers and cached footers. */
public final class ScanServices {
    private final Storage storage;
    private final FileSystems fileSystems;
    private final SourceAccesses sources;

    /** Bytes that come from a DataNode at {@code ownAddress} count as local. */
    public ScanServices(FileSystems fileSystems, InetAddress ownAddress, IoSettings settings) {
        storage = new Storage(fileSystems, ownAddress, settings);
        this.fileSystems = fileSystems;
        sources = new SourceAccesses(fileSystems, storage);
    }

    public SourceAccess source(SourceKind kind) {
        return sources.of(kind);
    }

    public long cachedHandles() {
        return storage.io().cachedHandles();
    }

    public long footerHits() {
        return storage.footerHits();
    }

    public long footerMisses() {
        return storage.footerMisses();
    }

    public FileSystems fileSystems() {
        return fileSystems;
    }

    TableScan open(Scan scan, ScanRanges ranges, ExecutionOptions options, MemoryAccount memory) {
        ScanSpec spec = new ScanSpec(
                scan.getDataColumnsList().stream().map(Field::fromProto).toList(),
                scan.getPartitionColumnsList().stream().map(Field::fromProto).toList(),
                scan.getColumnsList(),
                SqlType.fromProto(scan.getColumnTypesList()),
                scan.getOutputsList(),
                scan.getMatchByName() ? ColumnMatching.NAME : matching(ranges, options),
                readOptions(options));
        List<FileFormat> formatByPartition =
                scan.hasSource() ? sourceFormats(scan, ranges, spec) : hiveFormats(scan, ranges, spec, options);
        List<FileRange> files = ranges.getRangesList().stream()
                .map(range -> fileRange(
                        range, ranges.getPartitions(range.getPartition()), formatByPartition.get(range.getPartition())))
                .toList();
        return storage.scan(spec, files, memory);
    }

    public static ReadOptions readOptions(ExecutionOptions options) {
        return new ReadOptions(
                timeZone(options.getTimeZone()),
                options.getConvertLegacyHiveTimestamps(),
                options.getUseWriterTimeZone(),
                options.getPreferTwoLevelLists(),
                options.getAbortOnError());
    }

    private static List<FileFormat> hiveFormats(Scan scan, ScanRanges ranges, ScanSpec spec, ExecutionOptions options) {
        List<FileFormat> formats = ranges.getSerdesList().stream()
                .map(serde -> format(scan, Serde.fromProto(serde), spec, options))
                .toList();
        return ranges.getPartitionsList().stream()
                .map(partition -> partition.hasAcid()
                        ? new AcidFormat(AcidPartition.fromProto(partition.getAcid()))
                        : formats.get(partition.getSerde()))
                .toList();
    }

    private List<FileFormat> sourceFormats(Scan scan, ScanRanges ranges, ScanSpec spec) {
        SourceAccess.Reader reader = source(scan.getSource().getKind())
                .reader(new SourceAccess.Reading(
                        scan.getTable(), scan.getSource().getDetail(), spec));
        List<Serde> serdes =
                ranges.getSerdesList().stream().map(Serde::fromProto).toList();
        return ranges.getPartitionsList().stream()
                .map(piece -> reader.format(serdes.get(piece.getSerde()), piece.getDetail()))
                .toList();
    }

    private static FileFormat format(Scan scan, Serde serde, ScanSpec spec, ExecutionOptions options) {
        try {
            return Formats.of(serde, spec.dataColumns(), options.getAbortOnError());
        } catch (IllegalArgumentException e) {
            throw new NyalaException(ErrorCode.INVALID_METADATA, "in " + scan.getTable() + ", " + e.getMessage(), e);
        }
    }

    private static FileRange fileRange(ScanRange range, ScanPartition partition, FileFormat format) {
        return new FileRange(
                new DataFile(range.getPath(), range.getFileLength(), range.getModificationTime(), range.getVersion()),
                format,
                new ByteRange(range.getOffset(), range.getLength()),
                partition.getValuesList().stream().map(Value::fromProto).toList());
    }

    private static ColumnMatching matching(ScanRanges ranges, ExecutionOptions options) {
        List<ExecutionOptions.SchemaResolution> wanted = ranges.getSerdesList().stream()
                .flatMap(serde -> switch (Serde.fromProto(serde).format()) {
                    case ORC -> Stream.of(options.getOrcSchemaResolution());
                    case PARQUET -> Stream.of(options.getParquetSchemaResolution());
                    default -> Stream.<ExecutionOptions.SchemaResolution>empty();
                })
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
