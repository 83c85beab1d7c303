package io.nyala.server.scheduling;

import io.nyala.metadata.table.FileDescriptor;
import io.nyala.metadata.table.FileDescriptor.Block;
import io.nyala.metadata.table.FileDescriptor.Replica;
import io.nyala.planner.DistributedPlan.ScannedPartition;
import io.nyala.proto.PlanProto.ScanRange;
import java.util.ArrayList;
import java.util.List;

/** A scan range that has no host yet, and the machines that store it. */
record Split(ScanRange range, List<Replica> replicas) {
    /** Cuts files so that each byte is in one split: at their blocks if those are known, or else every {@code size}. */
    static List<Split> cut(List<ScannedPartition> partitions, long size) {
        List<Split> splits = new ArrayList<>();
        for (ScannedPartition partition : partitions) {
            ScanRange.Builder range = ScanRange.newBuilder()
                    .setFormat(ScanRange.Format.valueOf(partition.descriptor().format().name()))
                    .addAllPartitionValues(partition.values());
            for (FileDescriptor file : partition.descriptor().files()) {
                range.setPath(partition.descriptor().pathOf(file))
                        .setFileLength(file.length())
                        .setModificationTime(file.modificationTime());
                cutFile(file, range, size, splits);
            }
        }
        return splits;
    }

    private static void cutFile(FileDescriptor file, ScanRange.Builder range, long size, List<Split> splits) {
        long offset = 0;
        for (Block block : file.blocks()) {
            long end = Math.min(block.offset() + block.length(), file.length());
            if (end > offset) {
                splits.add(new Split(range.setOffset(offset).setLength(end - offset).build(), block.replicas()));
                offset = end;
            }
        }
        for (; offset < file.length(); offset += size) {
            long length = Math.min(size, file.length() - offset);
            splits.add(new Split(range.setOffset(offset).setLength(length).build(), List.of()));
        }
    }

    long length() {
        return range.getLength();
    }
}
