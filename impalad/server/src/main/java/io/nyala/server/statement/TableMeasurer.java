package io.nyala.server.statement;

import io.nyala.metadata.table.ColumnDescriptor;
import io.nyala.metadata.table.PartitionDescriptor;
import io.nyala.metadata.table.TableDescriptor;
import io.nyala.metadata.table.TableSnapshot;
import io.nyala.metadata.wire.TableCodec;
import io.nyala.planner.rule.SampleFiles;
import io.nyala.proto.CatalogProto.DdlRequest.Measurement;
import io.nyala.proto.CatalogProto.DdlRequest.StoreStatistics;
import io.nyala.proto.StatisticsProto.PartitionSummary;
import io.nyala.server.session.Options;
import io.nyala.sql.tree.Relation;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.Consumer;
import java.util.stream.Gatherers;
import java.util.stream.IntStream;

/** One run of COMPUTE STATS. Each way to measure returns how many partitions it has updated. */
final class TableMeasurer {
    /** Bounds the memory of a scan: each sketch takes a kilobyte in each thread. */
    private static final int SKETCHES_PER_SCAN = 20_000;
    /** The metastore takes a call for the columns of each partition, and a request has a deadline. */
    private static final int PARTITIONS_PER_REQUEST = 100;

    private final TableDescriptor table;
    private final List<PartitionDescriptor> partitions;
    private final List<ColumnDescriptor> columns;
    private final StatementContext context;
    private final QueryRunner queries;
    private final StatisticsQuery query;
    private final Consumer<StoreStatistics> metastore;
    private final PartitionSummary.Builder total = PartitionSummary.newBuilder();

    TableMeasurer(
            TableSnapshot snapshot,
            List<ColumnDescriptor> columns,
            StatementContext context,
            QueryRunner queries,
            Consumer<StoreStatistics> metastore) {
        this.table = snapshot.table();
        this.partitions = snapshot.partitions();
        this.columns = columns;
        this.context = context;
        this.queries = queries;
        this.query = new StatisticsQuery(snapshot, columns, context.files(), queries);
        this.metastore = metastore;
    }

    int everything() throws InterruptedException {
        if (table.isPartitioned()) {
            scan(partitions, /* keepSummaries= */ false);
            storeTable(measurement(partitions, total.build(), 1));
        } else {
            var _ = asOne();
        }
        return partitions.size();
    }

    /** Keeps nothing for each partition, as suits the pieces of a source, which the metastore does not know. */
    int asOne() throws InterruptedException {
        storeTable(measurement(partitions, query.together(partitions, 1), 1));
        return 1;
    }

    /** Takes every byte to hold as many rows as those of the sample do. */
    int sample(Relation.Sample sample) throws InterruptedException {
        long bytes = bytesOf(partitions);
        long wanted = Math.max(
                Math.ceilDiv(bytes * sample.percent(), 100),
                Math.max(1, context.options().get(Options.COMPUTE_STATS_MIN_SAMPLE_SIZE)));
        List<PartitionDescriptor> taken = SampleFiles.take(
                partitions, Math.min(wanted, bytes), sample.seed().orElseGet(ThreadLocalRandom.current()::nextLong));
        double takenBytes = (double) bytesOf(taken);
        if (bytesOf(taken) == bytes) {
            return everything();
        }
        PartitionSummary summary = query.together(taken, takenBytes / (double) bytes);
        if (table.isPartitioned()) {
            storePartitions(partitions.stream()
                    .map(partition -> sizes(List.of(partition))
                            .addAllValues(TableCodec.encodeValues(partition.values()))
                            .setRows(Summaries.scaled(summary.getRows(), (double) partition.totalBytes() / takenBytes))
                            .build())
                    .toList());
        }
        storeTable(measurement(partitions, summary, (double) bytes / takenBytes));
        return partitions.size();
    }

    /** Scans the named partitions or else those without a current summary, and merges in the summaries of the rest. */
    int incrementally(Optional<List<PartitionDescriptor>> named) throws InterruptedException {
        if (!table.isPartitioned()) {
            return everything();
        }
        Set<List<Optional<String>>> covered = new HashSet<>();
        named.ifPresent(chosen -> chosen.forEach(partition -> covered.add(partition.values())));
        context.catalog().inspector().summaries(table.name(), outside(covered), (partition, summary) -> {
            if (Summaries.isCurrent(summary, table, partition)
                    && columns.stream().allMatch(column -> summary.containsColumns(column.name()))) {
                Summaries.add(total, summary, columns);
                covered.add(partition.values());
            }
        });
        List<PartitionDescriptor> lacking = outside(covered);
        List<PartitionDescriptor> scanned = named.orElse(lacking);
        scan(scanned, /* keepSummaries= */ true);
        Measurement.Builder whole = measurement(partitions, total.build(), 1);
        if (named.isPresent() && !lacking.isEmpty()) {
            queries.warn(
                    "The statistics of the columns leave out %d partition(s) without current incremental statistics"
                            .formatted(lacking.size()));
            whole.setRows(whole.getRows()
                    + lacking.stream()
                            .mapToLong(partition -> partition.rowCount().orElse(0))
                            .sum());
        }
        if (named.isEmpty() || !covered.isEmpty()) {
            storeTable(whole);
        }
        return scanned.size();
    }

    private List<PartitionDescriptor> outside(Set<List<Optional<String>>> values) {
        return partitions.stream()
                .filter(partition -> !values.contains(partition.values()))
                .toList();
    }

    /** Stores each piece before it scans the next, so that a run that fails has not worked in vain. */
    private void scan(List<PartitionDescriptor> chosen, boolean keepSummaries) throws InterruptedException {
        for (List<PartitionDescriptor> some : inPieces(chosen, Math.ceilDiv(SKETCHES_PER_SCAN, columns.size() + 1))) {
            List<PartitionSummary> summaries = query.apart(some);
            summaries.forEach(summary -> Summaries.add(total, summary, columns));
            storePartitions(IntStream.range(0, some.size())
                    .mapToObj(i -> ofPartition(some.get(i), summaries.get(i), keepSummaries))
                    .toList());
        }
    }

    private Measurement ofPartition(PartitionDescriptor partition, PartitionSummary summary, boolean keepSummary) {
        Measurement.Builder measurement =
                measurement(List.of(partition), summary, 1).addAllValues(TableCodec.encodeValues(partition.values()));
        if (keepSummary) {
            measurement.setSummary(summary.toBuilder().setFingerprint(Summaries.fingerprint(table, partition)));
        }
        return measurement.build();
    }

    private Measurement.Builder measurement(List<PartitionDescriptor> of, PartitionSummary summary, double scale) {
        return sizes(of)
                .setRows(Summaries.scaled(summary.getRows(), scale))
                .addAllColumns(TableCodec.encodeColumns(Summaries.statistics(summary, columns, scale)));
    }

    private static Measurement.Builder sizes(List<PartitionDescriptor> of) {
        return Measurement.newBuilder()
                .setFiles(of.stream().mapToLong(one -> one.files().size()).sum())
                .setBytes(bytesOf(of));
    }

    private static long bytesOf(List<PartitionDescriptor> some) {
        return some.stream().mapToLong(PartitionDescriptor::totalBytes).sum();
    }

    private void storePartitions(List<Measurement> measurements) {
        for (List<Measurement> some : inPieces(measurements, PARTITIONS_PER_REQUEST)) {
            queries.checkNotStopped();
            metastore.accept(StoreStatistics.newBuilder().addAllPartitions(some).build());
        }
    }

    private void storeTable(Measurement.Builder measurement) {
        metastore.accept(StoreStatistics.newBuilder().setTable(measurement).build());
    }

    private static <T> List<List<T>> inPieces(List<T> all, int size) {
        return all.stream().gather(Gatherers.windowFixed(size)).toList();
    }
}
