package io.nyala.server.statement;

import io.nyala.functions.call.Settings;
import io.nyala.metadata.error.ErrorCode;
import io.nyala.metadata.error.NyalaException;
import io.nyala.metadata.error.Position;
import io.nyala.metadata.table.ColumnDescriptor;
import io.nyala.metadata.table.PartitionChoice;
import io.nyala.metadata.table.PartitionDescriptor;
import io.nyala.metadata.table.PartitionKey;
import io.nyala.metadata.table.TableDescriptor;
import io.nyala.metadata.table.TableSnapshot;
import io.nyala.metadata.type.HiveTypes;
import io.nyala.metadata.type.TypeKind;
import io.nyala.metadata.wire.TableCodec;
import io.nyala.planner.analysis.PartitionSpecs;
import io.nyala.proto.CatalogProto.DdlRequest;
import io.nyala.proto.CatalogProto.DdlRequest.DropStatistics;
import io.nyala.proto.CatalogProto.DdlRequest.Measurement;
import io.nyala.proto.CatalogProto.DdlRequest.StoreStatistics;
import io.nyala.proto.CatalogProto.DescribeResponse;
import io.nyala.proto.SourceProto.ReportKind;
import io.nyala.server.catalog.StatementCatalog;
import io.nyala.sql.tree.Alteration.PartitionSpec;
import io.nyala.sql.tree.Identifier;
import io.nyala.sql.tree.Statement;
import io.nyala.sql.tree.StatisticsStatement;
import io.nyala.sql.tree.TableName;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Collectors;

/** Resolves what a statement about the statistics of one table names, and carries it out. */
record StatisticsStatements(TableName name, StatementContext context, Settings settings, QueryRunner queries) {
    private static final int MAX_ATTEMPTS = 3;

    private interface Method {
        int measure(TableMeasurer measurer, TableSnapshot snapshot) throws InterruptedException;
    }

    String compute(StatisticsStatement.ComputeStats compute) throws InterruptedException {
        return compute(
                compute.columns(),
                (measurer, _) -> compute.sample().isPresent()
                        ? measurer.sample(compute.sample().get())
                        : measurer.everything());
    }

    String compute(StatisticsStatement.ComputeIncrementalStats compute) throws InterruptedException {
        return compute(
                compute.columns(),
                (measurer, snapshot) ->
                        measurer.incrementally(compute.partitions().map(spec -> among(snapshot, spec))));
    }

    private String compute(Optional<List<Identifier>> listed, Method method) throws InterruptedException {
        var _ = writableTable();
        for (int attempt = 1; ; attempt++) {
            // The statistics will outlive the time for which a list of files may be stale.
            var _ = new DdlStatements(context).refresh(new Statement.Refresh(name, List.of()), settings);
            TableSnapshot snapshot = context.readableTable(name);
            List<ColumnDescriptor> columns = recorded(snapshot.table(), columns(snapshot.table(), listed));
            try {
                TableMeasurer measurer = new TableMeasurer(snapshot, columns, context, queries, this::store);
                int updated =
                        snapshot.table().source().isPresent() ? measurer.asOne() : method.measure(measurer, snapshot);
                return "Updated %d partition(s) and %d column(s).".formatted(updated, columns.size());
            } catch (NyalaException e) {
                boolean overtaken = e.code() == ErrorCode.FILE_NOT_FOUND || e.code() == ErrorCode.FILE_CHANGED;
                if (!overtaken || attempt == MAX_ATTEMPTS) {
                    throw e;
                }
            }
        }
    }

    /** A source may have columns that the metastore lacks, and so can keep no statistics of. */
    private List<ColumnDescriptor> recorded(TableDescriptor table, List<ColumnDescriptor> columns) {
        if (table.source().isEmpty()) {
            return columns;
        }
        List<DescribeResponse.Column> known = context.record(name).getDataColumnsList();
        return columns.stream()
                .filter(column -> known.stream()
                        .anyMatch(one -> one.getName().equals(column.name())
                                && one.getType().equals(HiveTypes.format(column.type()))))
                .toList();
    }

    String drop(StatisticsStatement.DropStats drop) {
        var _ = writableTable();
        DropStatistics.Builder request = DropStatistics.newBuilder();
        drop.partitions()
                .ifPresent(spec -> matching(context.snapshot(), spec)
                        .keys()
                        .forEach(key ->
                                request.addPartitionsBuilder().addAllValues(TableCodec.encodeValues(key.values()))));
        if (drop.partitions().isEmpty() || request.getPartitionsCount() > 0) {
            execute(request().setDropStatistics(request));
        }
        return "Stats have been dropped.";
    }

    String set(StatisticsStatement.SetColumnStats set) {
        ColumnDescriptor old = column(writableTable(), set.column());
        ColumnDescriptor changed = StatementContext.at(
                set.column().position(), () -> GivenStatistics.apply(old, set.values(), queries::warn));
        store(StoreStatistics.newBuilder()
                .setTable(Measurement.newBuilder().addAllColumns(TableCodec.encodeColumns(List.of(changed))))
                .build());
        return "Updated 0 partition(s) and 1 column(s).";
    }

    Result showTable() {
        return SourceReports.of(name, ReportKind.TABLE_STATS, context).orElseGet(() -> {
            TableSnapshot snapshot = context.readableTable(name);
            return ShowPartitions.statistics(snapshot.table(), snapshot.partitions(), /* areAll= */ true, context);
        });
    }

    Result showColumns() {
        StatementCatalog catalog = context.snapshot();
        TableDescriptor table = table(catalog);
        if (table.isView()) {
            throw invalid(name.position(), table.name() + " is a view, which has no statistics");
        }
        return ShowColumnStatistics.of(table, catalog);
    }

    Result showPartitions(Optional<PartitionSpec> spec) {
        Optional<Result> own =
                spec.isEmpty() ? SourceReports.of(name, ReportKind.PARTITIONS, context) : Optional.empty();
        if (own.isPresent()) {
            return own.get();
        }
        StatementCatalog catalog = context.snapshot();
        checkPartitioned(readableTable(catalog));
        List<PartitionDescriptor> partitions = load(catalog, spec);
        return ShowPartitions.statistics(table(catalog), partitions, spec.isEmpty(), context);
    }

    Result showFiles(Optional<PartitionSpec> spec) {
        StatementCatalog catalog = context.snapshot();
        if (!ShowPartitions.hasFiles(table(catalog))) {
            throw invalid(name.position(), table(catalog).name() + " is kept in a store, and has no files to show");
        }
        List<PartitionDescriptor> partitions = load(catalog, spec);
        return ShowPartitions.files(table(catalog), partitions, context);
    }

    private List<PartitionDescriptor> load(StatementCatalog catalog, Optional<PartitionSpec> spec) {
        return catalog.consistently(() -> spec.map(given -> matching(catalog, given))
                .orElseGet(() -> catalog.partitions(readableTable(catalog)))
                .load());
    }

    private List<PartitionDescriptor> among(TableSnapshot snapshot, PartitionSpec spec) {
        Set<List<Optional<String>>> values = matching(context.snapshot(), spec).keys().stream()
                .map(PartitionKey::values)
                .collect(Collectors.toSet());
        return snapshot.partitions().stream()
                .filter(partition -> values.contains(partition.values()))
                .toList();
    }

    private PartitionChoice matching(StatementCatalog catalog, PartitionSpec spec) {
        TableDescriptor table = readableTable(catalog);
        checkPartitioned(table);
        PartitionSpecs specs = new PartitionSpecs(table, catalog, settings);
        PartitionChoice chosen = specs.choose(spec);
        if (chosen.keys().isEmpty() && specs.namesOne(spec)) {
            throw invalid(spec.position(), table.name() + " has no such partition");
        }
        return chosen;
    }

    private void checkPartitioned(TableDescriptor table) {
        if (!table.isPartitioned()) {
            throw invalid(
                    name.position(),
                    table.name()
                            + (table.source().isPresent()
                                    ? " has no partitions of Hive's kind"
                                    : " is not partitioned"));
        }
    }

    private static List<ColumnDescriptor> columns(TableDescriptor table, Optional<List<Identifier>> listed) {
        return listed.map(names -> names.stream().map(one -> column(table, one)).distinct())
                .orElseGet(() -> table.dataColumns().stream().filter(StatisticsStatements::hasStatistics))
                .toList();
    }

    private static ColumnDescriptor column(TableDescriptor table, Identifier written) {
        ColumnDescriptor column = table.columns().stream()
                .filter(candidate -> candidate.name().equals(written.name()))
                .findFirst()
                .orElseThrow(() -> new NyalaException(
                        ErrorCode.UNKNOWN_COLUMN,
                        written.position(),
                        "no column `%s` in %s".formatted(written.name(), table.name())));
        if (table.partitionColumns().contains(column)) {
            throw invalid(
                    written.position(),
                    "`%s` is a partition column, whose statistics follow from the partitions".formatted(column.name()));
        }
        if (!hasStatistics(column)) {
            throw invalid(written.position(), "a column of type " + column.type() + " has no statistics");
        }
        return column;
    }

    private static boolean hasStatistics(ColumnDescriptor column) {
        return !column.type().isNested() && column.type().kind() != TypeKind.NULL;
    }

    private TableDescriptor table(StatementCatalog catalog) {
        return checkedTable(catalog, _ -> {});
    }

    private TableDescriptor readableTable(StatementCatalog catalog) {
        return checkedTable(catalog, TableDescriptor::checkReadable);
    }

    private TableDescriptor writableTable() {
        return checkedTable(context.snapshot(), table -> {
            if (table.source().isPresent()) {
                table.checkReadable();
            } else {
                table.checkWritable();
            }
        });
    }

    private TableDescriptor checkedTable(StatementCatalog catalog, Consumer<TableDescriptor> check) {
        return StatementContext.at(name.position(), () -> {
            TableDescriptor table = catalog.table(context.resolve(name));
            check.accept(table);
            return table;
        });
    }

    private void store(StoreStatistics statistics) {
        execute(request().setStoreStatistics(statistics));
    }

    private DdlRequest.Builder request() {
        return new DdlStatements(context).request(name);
    }

    private void execute(DdlRequest.Builder request) {
        new DdlStatements(context).execute(request, name.position());
    }

    private static NyalaException invalid(Position position, String detail) {
        return new NyalaException(ErrorCode.INVALID_QUERY, position, detail);
    }
}
