package io.nyala.server.sampling;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.data.Percentage.withPercentage;

import io.nyala.columns.Batch;
import io.nyala.columns.LongVector;
import io.nyala.columns.VectorHasher;
import io.nyala.columns.memory.MemoryAccount;
import io.nyala.metadata.type.SqlType;
import java.util.function.LongUnaryOperator;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

class ColumnSampleTest {
    private static final long ROWS = 20_000_000;
    private static final int BLOCKS = 36;

    @Test
    void estimatesDistinctValuesHoweverTheyLie() {
        assertDistinct(ROWS, row -> row);
        assertDistinct(ROWS / 7, row -> row / 7);
        assertDistinct(50, row -> row % 50);
        assertDistinct(1_000_000, row -> Math.floorMod(VectorHasher.hash(row), 1_000_000));
        assertDistinct(100_000, row -> Math.floorMod(VectorHasher.hash(row / 12), 100_000));
    }

    private static void assertDistinct(long expected, LongUnaryOperator valueOfRow) {
        ColumnSample sample = new ColumnSample(SqlType.BIGINT, MemoryAccount.UNCOUNTED);
        for (long first = 0; first < ROWS - Batch.DEFAULT_SIZE; first += ROWS / BLOCKS) {
            long[] values = LongStream.range(first, first + Batch.DEFAULT_SIZE)
                    .map(valueOfRow)
                    .toArray();
            sample.addBlock(new LongVector(values, null, values.length));
        }
        assertThat(sample.estimate(ROWS).distinctValues().orElseThrow()).isCloseTo(expected, withPercentage(15));
    }
}
