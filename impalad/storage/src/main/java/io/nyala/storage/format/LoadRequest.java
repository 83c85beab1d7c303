package io.nyala.storage.format;

import io.nyala.storage.io.FileInput;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Predicate;

/**
 * What a scan wants of a row group.
 *
 * @param input open only during the load; its buffers live until the row group's last row is done with
 * @param projections at least one unless the rows are uncounted; a column may have several
 * @param constraints for some of the scalar columns, whether rows with given statistics may be wanted
 */
public record LoadRequest(
        FileInput input,
        List<Projection> projections,
        Map<Integer, Predicate<ColumnStatistics>> constraints,
        ReadOptions options,
        Consumer<String> warnings) {}
