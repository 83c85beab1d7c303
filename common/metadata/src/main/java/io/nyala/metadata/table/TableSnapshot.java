package io.nyala.metadata.table;

import java.util.List;

/** A table with all its partitions, as the catalogd with this service id loaded them. */
public record TableSnapshot(String serviceId, TableDescriptor table, List<PartitionDescriptor> partitions) {
    private static final int BYTES_PER_DESCRIPTOR = 200;

    public TableSnapshot {
        partitions = List.copyOf(partitions);
    }

    /** Roughly the heap that it takes, in KiB, for bounding caches. */
    public int weight() {
        long descriptors = table.dataColumns().size() + table.properties().size() + 2L * partitions.size();
        for (PartitionDescriptor partition : partitions) {
            for (FileDescriptor file : partition.files()) {
                descriptors += 1 + file.blocks().size();
            }
        }
        return Math.clamp(descriptors * BYTES_PER_DESCRIPTOR / 1024, 1, Integer.MAX_VALUE);
    }
}
