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
 * @param columns distinct, and at least one unless the rows are uncounted
 * @param constraints for some of those columns, whether rows with given statistics may be wanted
 */
public record LoadRequest(
        FileInput input,
        List<Integer> columns,
        Map<Integer, Predicate<ColumnStatistics>> constraints,
        ReadOptions options,
        Consumer<String> warnings) {}
