package io.nyala.functions.aggregate;

import static io.nyala.functions.aggregate.TwoPhases.aggregate;
import static io.nyala.functions.aggregate.TwoPhases.doubles;
import static io.nyala.functions.aggregate.TwoPhases.longs;
import static io.nyala.functions.aggregate.TwoPhases.number;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import io.nyala.columns.Value;
import io.nyala.functions.Functions;
import io.nyala.metadata.error.ErrorCode;
import io.nyala.metadata.error.NyalaException;
import io.nyala.metadata.type.SqlType;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.DoubleStream;
import java.util.stream.LongStream;
import org.apache.datasketches.cpc.CpcSketch;
import org.apache.datasketches.hll.HllSketch;
import org.apache.datasketches.theta.UpdatableThetaSketch;
import org.junit.jupiter.api.Test;

class SketchesTest {
    private static final List<String> DISTINCT_COUNTING = List.of("ds_hll", "ds_cpc", "ds_theta");

    private static Value call(String name, Value... arguments) {
        return Functions.bind(name, Collections.nCopies(arguments.length, SqlType.STRING))
                .invoke(List.of(arguments));
    }

    private static Value value(byte[] bytes) {
        return Value.ofBytes(bytes, 0, bytes.length);
    }

    @Test
    void estimatesOfMergedSketchesAreClose() {
        List<Value> values = longs(LongStream.range(0, 60_000).map(i -> i % 40_000));
        for (String family : DISTINCT_COUNTING) {
            Value estimate = call(family + "_estimate", aggregate(family + "_sketch", SqlType.INT, values));
            assertThat(number(estimate)).as(family).isCloseTo(40_000, withinPercentage(5));
        }
    }

    /** Hive's functions hand strings, longs and doubles to the library like this. */
    @Test
    void theSameValuesSketchedByAnotherEngineAddNothing() {
        HllSketch hll = new HllSketch(12);
        CpcSketch cpc = new CpcSketch(11);
        UpdatableThetaSketch theta = UpdatableThetaSketch.builder().build();
        List<String> words = List.of("a", "grün", "a rather long string of many bytes", "b", "c", "d", "e");
        words.forEach(hll::update);
        words.forEach(cpc::update);
        words.forEach(theta::update);
        hll.update(-7L);
        cpc.update(-7L);
        theta.update(-7L);
        hll.update(1.5);
        cpc.update(1.5);
        theta.update(1.5);
        List<byte[]> theirs = List.of(
                hll.toCompactByteArray(), cpc.toByteArray(), theta.compact().toByteArray());
        for (int i = 0; i < theirs.size(); i++) {
            String family = DISTINCT_COUNTING.get(i);
            List<Value> sketches = List.of(
                    value(theirs.get(i)),
                    aggregate(
                            family + "_sketch",
                            SqlType.STRING,
                            words.stream().map(Value::ofText).toList()),
                    aggregate(family + "_sketch", SqlType.TINYINT, longs(LongStream.of(-7))),
                    aggregate(family + "_sketch", SqlType.FLOAT, doubles(DoubleStream.of(1.5))));
            assertThat(call(family + "_estimate", aggregate(family + "_union", SqlType.BINARY, sketches)))
                    .as(family)
                    .isEqualTo(new Value.OfLong(words.size() + 2));
        }
    }

    @Test
    void damagedSketchesGiveAnAnswerOrACleanError() {
        Random random = new Random(6);
        for (int count : List.of(1, 5, 300, 20_000)) {
            List<Value> values = doubles(random.doubles(count));
            for (String family : List.of("ds_hll", "ds_cpc", "ds_theta", "ds_kll")) {
                Value sketch = aggregate(family + "_sketch", SqlType.FLOAT, values);
                for (int i = 0; i < 150; i++) {
                    Value damaged =
                            value(damage(((Value.OfBytes) sketch).bytes().toByteArray(), random));
                    try {
                        call(family + (family.equals("ds_kll") ? "_n" : "_estimate"), damaged);
                        aggregate(family + "_union", SqlType.STRING, List.of(sketch, damaged, damaged));
                    } catch (NyalaException e) {
                        assertThat(e.code()).as("%s: %s", family, e).isEqualTo(ErrorCode.INVALID_VALUE);
                    }
                }
            }
        }
    }

    private static byte[] damage(byte[] bytes, Random random) {
        if (random.nextInt(8) == 0) {
            return Arrays.copyOf(bytes, random.nextInt(bytes.length));
        }
        bytes[random.nextInt(random.nextInt(4) == 0 ? bytes.length : Math.min(40, bytes.length))] =
                (byte) random.nextInt();
        return bytes;
    }
}
