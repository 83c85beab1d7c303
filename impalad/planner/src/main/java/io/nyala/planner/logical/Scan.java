package io.nyala.planner.logical;

import io.nyala.metadata.table.Catalog;
import io.nyala.metadata.table.PartitionChoice;
import io.nyala.metadata.table.PartitionDescriptor;
import io.nyala.metadata.table.TableDescriptor;
import io.nyala.metadata.table.VirtualColumn;
import io.nyala.planner.expression.Column;
import io.nyala.planner.expression.ColumnAllocator;
import io.nyala.proto.SourceProto.Condition;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.IntStream;

/**
 * All rows of some partitions of a table.
 *
 * @param alias what the query calls the table
 * @param positions of each output among the table's data columns followed by its partition columns and the virtual ones
 * @param candidates the partitions while they are being pruned, until {@code partitions} takes their place
 * @param sample what TABLESAMPLE asks for, until the files are chosen
 * @param sampled what a look into the files has found, where statistics are missing
 * @param offered the conditions by which its source has chosen the partitions
 */
public record Scan(
        TableDescriptor table,
        String alias,
        List<Column> outputs,
        List<Integer> positions,
        Optional<PartitionChoice> candidates,
        List<PartitionDescriptor> partitions,
        Optional<Sample> sample,
        Optional<SampledStatistics> sampled,
        List<Condition> offered)
        implements Leaf {
    public record Sample(int percent, long seed) {}

    public Scan {
        outputs = List.copyOf(outputs);
        positions = List.copyOf(positions);
        partitions = List.copyOf(partitions);
    }

    /** A scan of the whole table, with a new column for each of {@code table.columns()}, in that order. */
    public static Scan of(TableDescriptor table, String alias, Catalog catalog, ColumnAllocator allocator) {
        return of(table, alias, catalog.partitions(table), allocator);
    }

    public static Scan of(TableDescriptor table, String alias, PartitionChoice partitions, ColumnAllocator allocator) {
        String qualifier = alias.equals(table.name().table()) ? "" : alias + ".";
        List<Column> outputs = table.columns().stream()
                .map(column -> allocator.allocate(qualifier + column.name(), column.type()))
                .toList();
        List<Integer> positions = IntStream.range(0, outputs.size()).boxed().toList();
        return new Scan(
                table,
                alias,
                outputs,
                positions,
                Optional.of(partitions),
                List.of(),
                Optional.empty(),
                Optional.empty(),
                List.of());
    }

    /** This scan of all the table's columns, with the virtual ones after them. */
    public Scan withVirtualColumns(ColumnAllocator allocator) {
        List<Column> all = new ArrayList<>(outputs);
        for (VirtualColumn virtual : VirtualColumn.values()) {
            all.add(allocator.allocate(virtual.field().name(), virtual.field().type()));
        }
        return new Scan(
                table,
                alias,
                all,
                IntStream.range(0, all.size()).boxed().toList(),
                candidates,
                partitions,
                sample,
                sampled,
                offered);
    }

    /** The virtual column that an output is, if it is one. */
    public Optional<VirtualColumn> virtualColumn(int output) {
        return VirtualColumn.at(
                positions.get(output),
                table.dataColumns().size() + table.partitionColumns().size());
    }

    public Scan withSample(Optional<Sample> other) {
        return new Scan(table, alias, outputs, positions, candidates, partitions, other, sampled, offered);
    }

    public Scan withSampled(SampledStatistics found) {
        return new Scan(table, alias, outputs, positions, candidates, partitions, sample, Optional.of(found), offered);
    }

    public Scan withAlias(String other) {
        return new Scan(table, other, outputs, positions, candidates, partitions, sample, sampled, offered);
    }

    public Scan withPartitions(List<PartitionDescriptor> remaining) {
        return new Scan(
                table,
                alias,
                outputs,
                positions,
                Optional.empty(),
                remaining,
                sample,
                sampled,
                candidates.map(PartitionChoice::conditions).orElse(offered));
    }

    public Scan withCandidates(PartitionChoice remaining) {
        return new Scan(table, alias, outputs, positions, Optional.of(remaining), List.of(), sample, sampled, offered);
    }

    @Override
    public List<PartitionDescriptor> partitions() {
        if (candidates.isPresent()) {
            throw new IllegalStateException("the partitions of " + table.name() + " have not been loaded yet");
        }
        return partitions;
    }

    public boolean hasNoPartitions() {
        return candidates.map(choice -> choice.keys().isEmpty()).orElseGet(partitions::isEmpty);
    }

    /** This scan under other columns, whose types may lack parts of the table's nested types. */
    public Scan withOutputs(List<Column> others) {
        return new Scan(table, alias, others, positions, candidates, partitions, sample, sampled, offered);
    }

    /** This scan with only those outputs that pass the test. */
    public Scan retain(Predicate<Column> wanted) {
        int[] kept = IntStream.range(0, outputs.size())
                .filter(i -> wanted.test(outputs.get(i)))
                .toArray();
        return new Scan(
                table,
                alias,
                Arrays.stream(kept).mapToObj(outputs::get).toList(),
                Arrays.stream(kept).mapToObj(positions::get).toList(),
                candidates,
                partitions,
                sample,
                sampled,
                offered);
    }

    public long totalBytes() {
        return partitions().stream().mapToLong(PartitionDescriptor::totalBytes).sum();
    }
}
