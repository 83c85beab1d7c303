package io.nyala.functions.aggregate;

import static io.nyala.functions.aggregate.TwoPhases.doubles;
import static io.nyala.functions.aggregate.TwoPhases.longs;
import static io.nyala.functions.aggregate.TwoPhases.number;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import io.nyala.columns.Value;
import io.nyala.columns.memory.MemoryAccount;
import io.nyala.metadata.type.SqlType;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

/** The aggregates of two arguments, against their definitions. */
class PairsTest {
    @Property(seed = "9", tries = 50)
    void momentsAreAccurateFarFromZero(@ForAll long seed) {
        Random random = new Random(seed);
        int count = 3 + random.nextInt(400);
        double[] x = random.doubles(count, 1e7, 1e7 + 100).toArray();
        double[] y = Arrays.stream(x).map(it -> -2 * it + random.nextDouble(50)).toArray();
        double xy = deviations(x, y);
        double slope = xy / deviations(x, x);
        Map<String, Double> expected = Map.of(
                "covar_pop", xy / count,
                "covar_samp", xy / (count - 1),
                "corr", xy / Math.sqrt(deviations(x, x) * deviations(y, y)),
                "regr_slope", slope,
                "regr_r2", slope * xy / deviations(y, y),
                "regr_intercept", mean(y) - slope * mean(x));
        List<List<Value>> columns = List.of(doubles(Arrays.stream(y)), doubles(Arrays.stream(x)));
        expected.forEach((name, value) -> {
            BoundAggregate function = Aggregates.bind(name, List.of(SqlType.DOUBLE, SqlType.DOUBLE));
            assertThat(number(TwoPhases.aggregate(function, columns)))
                    .as(name)
                    .isCloseTo(value, withinPercentage(0.001));
        });
    }

    private static double mean(double[] values) {
        return Arrays.stream(values).average().orElseThrow();
    }

    private static double deviations(double[] a, double[] b) {
        double meanA = mean(a);
        double meanB = mean(b);
        return IntStream.range(0, a.length)
                .mapToDouble(i -> (a[i] - meanA) * (b[i] - meanB))
                .sum();
    }

    /** The keys mostly rise, so that most rows replace a kept value and the replaced ones must be swept out. */
    @Property(seed = "11", tries = 30)
    void maxByKeepsTheValueOfEachGroupsGreatestKey(@ForAll long seed) {
        Random random = new Random(seed);
        int groups = 1 + random.nextInt(7);
        int rows = 200 * groups;
        List<Value> keys = longs(LongStream.range(0, rows).map(row -> (row + random.nextInt(30)) * rows + row));
        List<Value> values = IntStream.range(0, rows)
                .mapToObj(row -> random.nextInt(4) == 0 ? Value.NULL : Value.ofText("row " + row))
                .toList();
        BoundAggregate function = Aggregates.bind("max_by", List.of(SqlType.STRING, SqlType.BIGINT));
        Accumulator accumulator = function.newAccumulator(MemoryAccount.UNCOUNTED);
        int[] ids = IntStream.range(0, 2 * groups).map(row -> row % groups).toArray();
        for (int from = 0; from < rows; from += ids.length) {
            accumulator.add(
                    new Groups(ids, ids.length, groups),
                    TwoPhases.batch(function, List.of(values, keys), from, ids.length));
        }
        for (int group = 0; group < groups; group++) {
            int best = IntStream.iterate(group, row -> row < rows, row -> row + groups)
                    .boxed()
                    .max(Comparator.comparing(keys::get))
                    .orElseThrow();
            assertThat(accumulator.results(groups).valueAt(group)).isEqualTo(values.get(best));
        }
    }
}
