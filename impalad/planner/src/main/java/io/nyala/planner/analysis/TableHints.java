package io.nyala.planner.analysis;

import io.nyala.metadata.table.FileDescriptor;
import io.nyala.metadata.table.PartitionChoice;
import io.nyala.planner.cost.ScanEstimator;
import io.nyala.planner.logical.Scan;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Applies the hints after a table's name, by changing what its scan knows of the table's files. */
final class TableHints {
    private static final Pattern ROW_COUNT = Pattern.compile("table_num_rows\\((\\d+)\\)");

    private TableHints() {}

    /** They take effect when the scan's partitions are loaded. */
    static Scan apply(List<String> hints, Scan scan) {
        if (hints.isEmpty()) {
            return scan;
        }
        PartitionChoice all = scan.candidates().orElseThrow();
        return scan.withCandidates(all.changing(loaded -> {
            double share = (double) loaded.size() / Math.max(1, all.keys().size());
            return apply(hints, scan.withPartitions(loaded), share).partitions();
        }));
    }

    /** @param share of the table's partitions that the scan has */
    private static Scan apply(List<String> hints, Scan original, double share) {
        Scan scan = original;
        for (String hint : hints) {
            Matcher rows = ROW_COUNT.matcher(hint);
            if (rows.matches() && !ScanEstimator.hasStatistics(scan)) {
                scan = withRowCount(scan, Math.round(share * (double) Long.parseLong(rows.group(1))));
            } else if (hint.equals("schedule_remote")) {
                scan = withBlocks(scan, _ -> List.of());
            } else if (hint.equals("schedule_disk_local")) {
                scan = withBlocks(
                        scan, blocks -> blocks.stream().map(TableHints::onDisks).toList());
            } else if (hint.equals("schedule_random_replica")) {
                scan = withBlocks(
                        scan,
                        blocks -> blocks.stream().map(TableHints::shuffled).toList());
            }
        }
        return scan;
    }

    /** Each partition gets the share of the rows that it has of the bytes. */
    private static Scan withRowCount(Scan scan, long rows) {
        double rowsPerByte = (double) rows / (double) Math.max(1, scan.totalBytes());
        return scan.withPartitions(scan.partitions().stream()
                .map(partition -> partition.withRowCount(Math.round(rowsPerByte * (double) partition.totalBytes())))
                .toList());
    }

    private static Scan withBlocks(Scan scan, UnaryOperator<List<FileDescriptor.Block>> change) {
        return scan.withPartitions(scan.partitions().stream()
                .map(partition -> partition.withFiles(partition.files().stream()
                        .map(file -> file.withBlocks(change.apply(file.blocks())))
                        .toList()))
                .toList());
    }

    private static FileDescriptor.Block onDisks(FileDescriptor.Block block) {
        return new FileDescriptor.Block(
                block.offset(),
                block.length(),
                block.replicas().stream()
                        .map(replica -> new FileDescriptor.Replica(replica.host(), replica.address()))
                        .toList());
    }

    /** Among equally loaded replicas the scheduler takes the first. */
    private static FileDescriptor.Block shuffled(FileDescriptor.Block block) {
        List<FileDescriptor.Replica> replicas = new ArrayList<>(block.replicas());
        Collections.shuffle(replicas);
        return new FileDescriptor.Block(block.offset(), block.length(), replicas);
    }
}
