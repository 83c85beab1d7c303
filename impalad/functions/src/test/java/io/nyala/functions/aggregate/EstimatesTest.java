package io.nyala.functions.aggregate;

import static io.nyala.functions.aggregate.TwoPhases.aggregate;
import static io.nyala.functions.aggregate.TwoPhases.doubles;
import static io.nyala.functions.aggregate.TwoPhases.longs;
import static io.nyala.functions.aggregate.TwoPhases.number;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import io.nyala.columns.FlatVector;
import io.nyala.columns.Value;
import io.nyala.columns.memory.MemoryTracker;
import io.nyala.functions.ValueText;
import io.nyala.functions.hash.Crc;
import io.nyala.metadata.type.SqlType;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.LongStream;
import java.util.zip.CRC32C;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

class EstimatesTest {
    private static List<Value> eachTwice(int distinct) {
        return longs(LongStream.range(0, 2L * distinct).map(i -> i % distinct));
    }

    @Test
    void ndvIsWithinThreeStandardErrorsAtEveryScale() {
        for (int distinct : List.of(1, 25, 1500, 4000, 60_000)) {
            List<Value> values = eachTwice(distinct);
            for (int scale : List.of(1, 2, 6, 10)) {
                assertThat(number(aggregate("ndv", SqlType.BIGINT, values, new Value.OfLong(scale))))
                        .as("%d values at scale %d", distinct, scale)
                        .isCloseTo(distinct, withinPercentage(300 * 1.04 / Math.sqrt(256 << scale)));
            }
        }
    }

    @Test
    void probabilisticCountsAreOfTheRightSize() {
        List<Value> values = longs(new Random(1).longs(20_000));
        assertThat(number(aggregate("distinctpc", SqlType.BIGINT, values))).isBetween(8_000.0, 50_000.0);
        assertThat(number(aggregate("distinctpcsa", SqlType.BIGINT, values))).isBetween(14_000.0, 26_000.0);
    }

    @Test
    void theCrcIsTheJdksWithoutItsInversions() {
        byte[] bytes = "123456789".getBytes(UTF_8);
        CRC32C expected = new CRC32C();
        expected.update(bytes);
        assertThat(~Integer.rotateLeft(Crc.hash(bytes, 0, bytes.length, -1), 16))
                .isEqualTo((int) expected.getValue());
    }

    @Test
    void aSampleTellsTheDistinctValuesOfTheWhole() {
        Random random = new Random(2);
        for (int distinct : List.of(100, 20_000, 200_000)) {
            List<Value> sample = longs(LongStream.range(0, 200_000)
                    .filter(_ -> random.nextInt(5) == 0)
                    .map(i -> i % distinct));
            assertThat(number(aggregate("sampled_ndv", SqlType.BIGINT, sample, new Value.OfDouble(0.2))))
                    .isCloseTo(distinct, withinPercentage(12));
        }
    }

    /** The sample is random, but the bound is eight standard deviations away. */
    @Test
    void theMedianOfSortedPartsOfUnequalSizesIsClose() {
        assertThat(number(aggregate("appx_median", SqlType.BIGINT, longs(LongStream.range(0, 150_000)))))
                .isCloseTo(75_000, withinPercentage(6));
    }

    @Test
    void aHistogramReachesTheGreatestValue() {
        Value bounds = aggregate("histogram", SqlType.BIGINT, longs(LongStream.rangeClosed(1, 150)));
        assertThat(ValueText.format(SqlType.STRING, bounds))
                .startsWith("1, 3, 4, 6, ")
                .endsWith(", 147, 148, 150");
    }

    @Property(seed = "5", tries = 60)
    void percentileIsExact(@ForAll long seed) {
        Random random = new Random(seed);
        int bound = 1 + random.nextInt(300);
        double[] numbers = random.ints(1 + random.nextInt(900), -bound, bound)
                .asDoubleStream()
                .toArray();
        double[] sorted = Arrays.stream(numbers).sorted().toArray();
        for (double fraction : new double[] {0, random.nextDouble(), 1}) {
            double position = fraction * (sorted.length - 1);
            double low = sorted[(int) position];
            double expected = low + (sorted[(int) Math.ceil(position)] - low) * (position % 1);
            Value result = aggregate(
                    "percentile", SqlType.DOUBLE, doubles(Arrays.stream(numbers)), new Value.OfDouble(fraction));
            assertThat(number(result)).isCloseTo(expected, within(1e-9));
        }
    }

    @Test
    void fewBinsStillGiveACloseRank() {
        List<Value> values = doubles(new Random(3).doubles(50_000));
        for (double fraction : new double[] {0.05, 0.5, 0.99}) {
            Value result = aggregate(
                    "percentile_approx", SqlType.DOUBLE, values, new Value.OfDouble(fraction), new Value.OfLong(200));
            assertThat(number(result)).isCloseTo(fraction, within(0.02));
        }
    }

    @Test
    void growingStatesAreReserved() {
        List<Value> numbers = doubles(new Random(4).doubles(20_000));
        List<List<Value>> fractions = List.of(numbers, Collections.nCopies(numbers.size(), new Value.OfDouble(0.5)));
        List<List<Value>> strings = List.of(Collections.nCopies(numbers.size(), Value.ofText("some text")));
        assertOverLimit(Aggregates.bind("percentile", List.of(SqlType.DOUBLE, SqlType.DOUBLE)), fractions);
        assertOverLimit(Aggregates.bind("appx_median", List.of(SqlType.DOUBLE)), List.of(numbers));
        assertOverLimit(Aggregates.bind("ds_theta_sketch", List.of(SqlType.DOUBLE)), List.of(numbers));
        assertOverLimit(Aggregates.bind("group_concat", List.of(SqlType.STRING)), strings);
    }

    private static void assertOverLimit(BoundAggregate function, List<List<Value>> columns) {
        int rows = columns.getFirst().size();
        Accumulator accumulator = function.newAccumulator(MemoryTracker.root("a query", 30_000));
        FlatVector[] batch = TwoPhases.batch(function, columns, 0, rows);
        assertThatThrownBy(() -> accumulator.add(new Groups(new int[rows], rows, 1), batch), function.name())
                .hasMessageContaining("MEMORY_LIMIT_EXCEEDED");
    }
}
