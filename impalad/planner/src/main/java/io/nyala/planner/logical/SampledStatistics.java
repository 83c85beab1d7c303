package io.nyala.planner.logical;

import io.nyala.metadata.table.ColumnStatistics;
import java.util.Map;

/**
 * What footers and a sample of rows say of the files of a scan.
 *
 * @param columns by their positions among the table's data columns
 */
public record SampledStatistics(long rows, Map<Integer, ColumnStatistics> columns) {
    public SampledStatistics {
        columns = Map.copyOf(columns);
    }
}
