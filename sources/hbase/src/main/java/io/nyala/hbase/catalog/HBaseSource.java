package io.nyala.hbase.catalog;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import io.nyala.hbase.client.Connections;
import io.nyala.hbase.client.RemoteTable;
import io.nyala.hbase.pushdown.ByteRanges;
import io.nyala.hbase.pushdown.CellTest;
import io.nyala.hbase.pushdown.RegionScan;
import io.nyala.hbase.pushdown.StoredForms;
import io.nyala.hbase.table.MappedColumn;
import io.nyala.hbase.table.TableRecord;
import io.nyala.metadata.error.ErrorCode;
import io.nyala.metadata.error.NyalaException;
import io.nyala.metadata.source.Constants;
import io.nyala.metadata.source.SourceContext;
import io.nyala.metadata.source.StorePieces;
import io.nyala.metadata.source.TableSource;
import io.nyala.metadata.table.FileDescriptor;
import io.nyala.metadata.table.PartitionDescriptor;
import io.nyala.metadata.table.TableDescriptor;
import io.nyala.metadata.type.Field;
import io.nyala.metadata.type.SqlType;
import io.nyala.proto.CatalogProto.DdlRequest;
import io.nyala.proto.SourceProto.ChangeKind;
import io.nyala.proto.SourceProto.Condition;
import io.nyala.proto.SourceProto.PointInTime;
import io.nyala.proto.SourceProto.ReportKind;
import io.nyala.proto.SourceProto.SourceKind;
import io.nyala.proto.SourceProto.SourceState;
import io.nyala.proto.SourceProto.TableReport;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.hadoop.hbase.util.Bytes;

/** Tables that Hive's HBaseStorageHandler maps. Loading one asks HBase nothing, so it can be described while that is down. */
public final class HBaseSource implements TableSource {
    public static final class Provider implements TableSource.Provider {
        @Override
        public SourceKind kind() {
            return SourceKind.HBASE;
        }

        @Override
        public TableSource open(SourceContext context) {
            return new HBaseSource(context);
        }
    }

    /** The conditions on cells go with each region. */
    private static final int MAX_CONDITION_BYTES = 8 << 10;

    /** Regions that have changed since cost only locality. */
    private static final Duration REGIONS_LIFETIME = Duration.ofSeconds(5);

    private final Duration timeout;
    private final Connections connections;
    private final TableStatements statements;
    private final Cache<TableRecord, List<Region>> regions =
            Caffeine.newBuilder().expireAfterWrite(REGIONS_LIFETIME).build();

    private HBaseSource(SourceContext context) {
        timeout = context.storeTimeout();
        connections = new Connections(context.fileSystems());
        statements = new TableStatements(context.records(), connections, timeout);
    }

    @Override
    public Loaded load(TableDescriptor record, Optional<PointInTime> point) {
        if (point.isPresent()) {
            throw new NyalaException(
                    ErrorCode.NOT_SUPPORTED, record.name() + " is an HBase table, which has no earlier states to read");
        }
        TableRecord table = TableRecord.of(record, timeout);
        SourceState.Builder state = SourceState.newBuilder()
                .setKind(SourceKind.HBASE)
                .setDetail(table.encode())
                .addChanges(ChangeKind.INSERT)
                .setRefusal(
                        "an HBase table takes only INSERT INTO, which replaces the cells of a row with the same key");
        keyName(table).ifPresent(key -> state.addKey(key).addRequired(key));
        TableDescriptor loaded = record.asLoaded(state.build(), record.dataColumns(), List.of(), record.rowCount());
        Optional<String> refused = record.isPartitioned()
                ? Optional.of("HBase tables with partition columns")
                : table.unsupportedFeature();
        return Loaded.unpartitioned(refused.map(loaded::refusing).orElse(loaded));
    }

    /** A scan or a write says what is wrong with the mapping. Until then the table must load, to be mended. */
    private static Optional<String> keyName(TableRecord table) {
        try {
            return Optional.of(table.key().field().name());
        } catch (NyalaException _) {
            return Optional.empty();
        }
    }

    @Override
    public List<PartitionDescriptor> plan(
            TableDescriptor descriptor, List<List<Optional<String>>> partitions, List<Condition> conditions) {
        descriptor.checkSupported();
        TableRecord table = TableRecord.of(descriptor, timeout);
        List<MappedColumn> mapping = table.mapping();
        ByteRanges keys = StoredForms.ofKey(conditions, table.key());
        List<Condition> onCells = conditions.stream()
                .filter(condition -> condition.getSerializedSize() <= MAX_CONDITION_BYTES
                        && CellTest.of(condition, mapping).isPresent())
                .toList();
        List<PartitionDescriptor> pieces = new ArrayList<>();
        for (Region region : regionsOf(table, descriptor.rowCount())) {
            ByteRanges own = keys.and(region.keys());
            if (!own.isEmpty()) {
                long rows = own.hasOnlyPoints() ? own.ranges().size() : region.rows();
                pieces.add(StorePieces.of(
                        "hbase://" + table.hbaseName(),
                        region.name(),
                        Math.round((double) region.bytes() / region.rows() * rows),
                        OptionalLong.of(rows),
                        region.replicas(),
                        new RegionScan(own, onCells).encode()));
            }
        }
        return pieces;
    }

    /** @param counted what COMPUTE STATS has found, which is shared out among the regions */
    private List<Region> regionsOf(TableRecord table, OptionalLong counted) {
        // Not loaded inside the cache, where a store that is down would hold up other tables.
        List<Region> found = regions.getIfPresent(table);
        if (found == null) {
            try (RemoteTable remote = connections.open(table)) {
                found = RegionSurvey.of(remote, table.families());
            }
            regions.put(table, found);
        }
        double scale = (double) counted.orElse(0)
                / (double) found.stream().mapToLong(Region::rows).sum();
        return scale == 0
                ? found
                : found.stream()
                        .map(region -> region.withRows(Math.round(scale * (double) region.rows())))
                        .toList();
    }

    @Override
    public Optional<TableReport> report(TableDescriptor record, ReportKind kind) {
        if (kind != ReportKind.TABLE_STATS) {
            return Optional.empty();
        }
        List<Region> all = regionsOf(TableRecord.of(record, timeout), record.rowCount());
        TableReport.Builder report = TableReport.newBuilder();
        Stream.of(
                        new Field("Region Location", SqlType.STRING),
                        new Field("Start RowKey", SqlType.STRING),
                        new Field("Est. #Rows", SqlType.BIGINT),
                        new Field("Est. #Bytes", SqlType.BIGINT))
                .forEach(column -> report.addColumns(column.toProto()));
        for (Region region : all) {
            String start = Bytes.toStringBinary(
                    region.keys().ranges().getFirst().from().toByteArray());
            report.addRows(row(
                    region.replicas().stream().map(FileDescriptor.Replica::host).collect(Collectors.joining(",")),
                    start,
                    List.of(region)));
        }
        if (all.size() > 1) {
            report.addRows(row("Total", "", all));
        }
        return Optional.of(report.build());
    }

    private static TableReport.Row row(String location, String start, List<Region> regions) {
        return TableReport.Row.newBuilder()
                .addValues(Constants.of(location))
                .addValues(Constants.of(start))
                .addValues(Constants.of(regions.stream().mapToLong(Region::rows).sum()))
                .addValues(
                        Constants.of(regions.stream().mapToLong(Region::bytes).sum()))
                .build();
    }

    @Override
    public void execute(DdlRequest request, Optional<TableDescriptor> record) {
        try {
            record.ifPresentOrElse(table -> statements.change(request, table), () -> statements.create(request));
        } finally {
            regions.invalidateAll();
        }
    }

    @Override
    public void close() {
        connections.close();
    }
}
