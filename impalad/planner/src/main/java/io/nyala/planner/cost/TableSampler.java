package io.nyala.planner.cost;

import io.nyala.metadata.table.PartitionDescriptor;
import io.nyala.metadata.table.TableDescriptor;
import io.nyala.planner.logical.SampledStatistics;
import java.util.List;
import java.util.Optional;

/** Looks into the files of tables that lack statistics. */
public interface TableSampler {
    TableSampler NONE = (_, _, _) -> Optional.empty();

    /**
     * Nothing if the files cannot be read quickly, or at all.
     *
     * @param columns positions among the table's data columns, none of them nested
     */
    Optional<SampledStatistics> sample(
            TableDescriptor table, List<PartitionDescriptor> partitions, List<Integer> columns);
}
