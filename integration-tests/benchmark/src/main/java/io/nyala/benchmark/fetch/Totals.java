package io.nyala.benchmark.fetch;

import java.util.List;
import java.util.stream.LongStream;

/**
 * What a client saw of a result.
 *
 * @param sums for each column, that of its integers, its decimals' digits, its dates' days since 1970, or its texts' lengths
 */
public record Totals(long rows, List<Long> sums) {
    static Totals of(long rows, long[] sums) {
        return new Totals(rows, LongStream.of(sums).boxed().toList());
    }
}
